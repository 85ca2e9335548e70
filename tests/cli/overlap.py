"""The definitions of docs/connectivity.md, by brute force, and random datasets to try them on."""
import collections
import itertools

from harness import RDF

OWL = "http://www.w3.org/2002/07/owl#"
TYPE = f"<{RDF}type>"
LINKS = {f"<{OWL}sameAs>": "entities", f"<{OWL}equivalentProperty>": "properties", f"<{OWL}equivalentClass>": "classes"}
KINDS = ("entities", "properties", "classes", "literals", "triples")
LITERALS = ['"a"', '"A"@en', '"a"^^<http://t.org/t>', '"É"', '"é"@fr', '"İ"', '"i"', '"ΟΣ"', '"οσ"', '"ος"', '"Ⱥ"', '"ⱥ"', '"\\"\\t"', '""', '"<http://s0.org/0>"']


def random_triples(chance, count, iris):
    """Any IRI may turn up in any role."""
    def iri(start, end):
        number = chance.randrange(start, end) if chance.random() < 0.97 else chance.randrange(iris)
        return f"<http://s{number % 3}.org/{number}>"

    def node():
        return f"_:b{chance.randrange(3)}" if chance.random() < 0.1 else iri(12, iris)

    same_as, same_property, same_class = LINKS
    makers = [lambda: (node(), iri(0, 6), node()), lambda: (node(), iri(0, 6), chance.choice(LITERALS)), lambda: (node(), TYPE, iri(6, 12)),
              lambda: (node(), same_as, node()), lambda: (iri(0, 6), same_property, iri(0, 6)), lambda: (iri(6, 12), same_class, iri(6, 12)),
              lambda: (node(), chance.choice([*LINKS, TYPE]), chance.choice(LITERALS))]
    return [make() for make in chance.choices(makers, [40, 30, 10, 12, 0.6, 0.6, 1], k=count)]


def plain(literal):
    """Character by character, since str.lower has rules for the context, and makes two of İ."""
    return "".join(character.lower()[0] for character in literal[:literal.rindex('"') + 1])


class Overlap:
    def __init__(self, datasets, extra_links=(), without_links=(), exact_literals=False):
        self.datasets, self.exact_literals = datasets, exact_literals
        extra_links = [triple for triple in extra_links if triple[1] in LINKS]
        own = [triple for triples in datasets.values() for triple in triples]
        self.ends = {kind: {end for s, p, o in own + extra_links if LINKS.get(p) == kind for end in (s, o)} for kind in KINDS}
        self.ends["properties"] |= {p for _, p, _ in own}
        self.ends["classes"] |= {o for _, p, o in own if p == TYPE}
        self.groups = {}
        for s, p, o in extra_links + [triple for name in datasets.keys() - set(without_links) for triple in datasets[name]]:
            if p in LINKS and self.kind(s) == self.kind(o) == LINKS[p]:
                group = self.element(s) | self.element(o)
                self.groups |= dict.fromkeys(group, group)

        self.held = {kind: collections.defaultdict(set) for kind in KINDS}
        for name, triples in datasets.items():
            for triple in triples:
                for term in filter(self.kind, triple):
                    self.held[self.kind(term)][self.element(term)].add(name)
                if all(map(self.kind, triple)) and triple[1] not in LINKS:
                    self.held["triples"][tuple(map(self.element, triple))].add(name)

    def kind(self, term):
        """None for a blank node."""
        if term[0] != "<":
            return "literals" if term[0] == '"' else None
        return next((kind for kind in ("properties", "classes") if term in self.ends[kind]), "entities")

    def element(self, term):
        return self.groups.get(term, frozenset([plain(term) if term[0] == '"' and not self.exact_literals else term]))

    def lattice(self, kind, min_common=1, min_level=1, max_level=99):
        counts = collections.Counter(subset for holders in self.held[kind].values() for level in range(min_level, max_level + 1)
                                     for subset in itertools.combinations(sorted(holders), level))
        return {" ".join(subset): common for subset, common in counts.items() if common >= min_common}

    def merits(self, kind, name, partners):
        own, *others = ({element for element, holders in self.held[kind].items() if dataset in holders} for dataset in (name, *partners))
        union = set().union(*others)
        return {"common": len(own.intersection(*others)), "overlap": len(own & union), "coverage": len(own | union), "enrichment": len(union - own)}
