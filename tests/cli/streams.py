"""Streams to write, and answers by recomputing each window from nothing."""
import dataclasses
import datetime
import itertools

E = "http://example.org/"
TYPE = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"
TIME = "<http://www.w3.org/ns/prov#generatedAtTime>"
HEAD = f"@prefix : <{E}> .\n@prefix prov: <http://www.w3.org/ns/prov#> .\n"


def iri(name):
    return f"<{E}{name}>"


def moment(seconds, zone_minutes=0):
    zone = datetime.timezone(datetime.timedelta(minutes=zone_minutes))
    return datetime.datetime.fromtimestamp(seconds, zone).isoformat().replace("+00:00", "Z")


def spelled(events, syntax="trig", time_first=True, zone_minutes=0):
    """An event is its seconds and its triples."""
    text = ""
    for number, (seconds, triples) in enumerate(events):
        name = iri(f"g{number}")
        stamp = f'{name} {TIME} "{moment(seconds, zone_minutes)}"^^<http://www.w3.org/2001/XMLSchema#dateTime> .\n'
        graph = "".join(f"{' '.join(triple)} {name if syntax == 'nq' else ''} .\n" for triple in triples)
        graph = graph if syntax == "nq" else f"{name} {{\n{graph}}}\n"
        text += stamp + graph if time_first else graph + stamp
    return text


@dataclasses.dataclass
class Window:
    range: int
    step: int
    origin: int = 0

    def first_close_from(self, time):
        return time + (self.origin - time) % self.step

    def closes(self, first, last):
        return range(self.first_close_from(first), self.first_close_from(last) + 1, self.step)

    def content(self, events, time):
        close = time - (time - self.origin) % self.step
        return [triple for seconds, triples in events if close - self.range < seconds <= close for triple in triples]

    def clause(self, name, stream):
        return f"FROM NAMED WINDOW :{name} ON :{stream} [RANGE PT{self.range}S STEP PT{self.step}S]\n"


def pairs_of(triples, link):
    name, is_inverse = link
    return {(o, s) if is_inverse else (s, o) for s, p, o in triples if p == name}


def closure(triples, axioms):
    """An axiom is its name in OWL and its arguments. A property is a name and whether it is inverse."""
    triples = set(triples)
    while True:
        found = set()
        for kind, *arguments in axioms:
            first, last = arguments[0], arguments[-1]
            if kind == "SubClassOf":
                found |= {(s, TYPE, last) for s, p, o in triples if (p, o) == (TYPE, first)}
            elif kind in ("ObjectPropertyDomain", "ObjectPropertyRange"):
                found |= {(pair[kind.endswith("Range")], TYPE, last) for pair in pairs_of(triples, first)}
            else:
                flipped = (first[0], not first[1])
                rules = {"SubObjectPropertyOf": [(arguments[:-1], last)], "TransitiveObjectProperty": [([first, first], first)],
                         "SymmetricObjectProperty": [([flipped], first)], "InverseObjectProperties": [([flipped], last), ([last], flipped)]}[kind]
                for chain, (name, is_inverse) in rules:
                    pairs = pairs_of(triples, chain[0])
                    for link in chain[1:]:
                        pairs = {(a, d) for (a, b), (c, d) in itertools.product(pairs, pairs_of(triples, link)) if b == c}
                    found |= {(b, name, a) if is_inverse else (a, name, b) for a, b in pairs}
        if found <= triples:
            return triples
        triples |= found


def in_functional_syntax(axioms):
    def word(argument):
        return argument if isinstance(argument, str) else f"ObjectInverseOf({argument[0]})" if argument[1] else argument[0]

    text = ""
    for kind, *arguments in axioms:
        words = [word(argument) for argument in arguments]
        text += f"{kind}(ObjectPropertyChain({' '.join(words[:-1])}) {words[-1]})\n" if len(words) > 2 else f"{kind}({' '.join(words)})\n"
    return text


def in_turtle(axioms):
    def word(argument):
        return argument if isinstance(argument, str) else f"[ owl:inverseOf {argument[0]} ]" if argument[1] else argument[0]

    verbs = {"SubClassOf": "rdfs:subClassOf", "ObjectPropertyDomain": "rdfs:domain", "ObjectPropertyRange": "rdfs:range",
             "SubObjectPropertyOf": "rdfs:subPropertyOf", "InverseObjectProperties": "owl:inverseOf",
             "TransitiveObjectProperty": "a owl:TransitiveProperty", "SymmetricObjectProperty": "a owl:SymmetricProperty"}
    text = "@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
    for kind, *arguments in axioms:
        words = [word(argument) for argument in arguments]
        text += f"{words[-1]} owl:propertyChainAxiom ({' '.join(words[:-1])}) .\n" if len(words) > 2 else f"{words[0]} {verbs[kind]} {' '.join(words[1:])} .\n"
    return text
