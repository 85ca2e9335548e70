"""The further measures by their definitions, worked out the slow way. A triple is three terms."""
import collections
import itertools
import statistics

from harness import RDF

TYPE = f"<{RDF}type>"


def distances(start, edges):
    found, level = {start: 0}, {start}
    while level:
        distance = found[next(iter(level))] + 1
        level = {target for source, target in edges if source in level and target not in found}
        found.update(dict.fromkeys(level, distance))
    return found


def neighbours_of(n, edges):
    return [{b for edge in edges for a, b in (edge, edge[::-1]) if a == vertex != b} for vertex in range(n)]


def cores(neighbours):
    core, left = [0] * len(neighbours), set(range(len(neighbours)))
    for k in itertools.count(1):
        while weak := {vertex for vertex in left if len(neighbours[vertex] & left) < k}:
            left -= weak
        if not left:
            return core
        core = [k if vertex in left else value for vertex, value in enumerate(core)]


def most_central(component, neighbours):
    """Adding the identity keeps the power method from swinging."""
    score = dict.fromkeys(sorted(component), 1.0)
    for _ in range(1500):
        top = max(score.values())
        score = {vertex: (score[vertex] + sum(score[other] for other in neighbours[vertex])) / top for vertex in score}
    return next(vertex for vertex in score if score[vertex] >= max(score.values()) * (1 - 1e-5))


def topology(terms, edges):
    n, neighbours = len(terms), neighbours_of(len(terms), edges)
    ends = [(a, b) for a in range(n) for b in neighbours[a]]
    forward, around = ([distances(vertex, links) for vertex in range(n)] for links in (edges, ends))
    strong = {frozenset(other for other in forward[vertex] if vertex in forward[other]) for vertex in range(n)}
    largest = max(around, key=len)
    lengths = sorted(length for vertex in largest for length in around[vertex].values() if length)
    closed = [sum(b in neighbours[a] for a, b in itertools.combinations(own, 2)) for own in neighbours]
    wedges = [len(own) * (len(own) - 1) // 2 for own in neighbours]
    return {
        "weak_components": len(set(map(frozenset, around))), "largest_weak_component": len(largest),
        "strong_components": len(strong), "largest_strong_component": max(map(len, strong)), "self_loops": sum(a == b for a, b in edges),
        "triangles": sum(closed) // 3, "global_clustering": sum(closed) / sum(wedges),
        "local_clustering": sum(c / w for c, w in zip(closed, wedges) if w) / n, "max_core": max(cores(neighbours)),
        "assortativity": statistics.correlation(*([len(neighbours[end[side]]) for end in ends] for side in (0, 1))),
        **dict.fromkeys(("undirected_diameter", "undirected_diameter_lower", "undirected_diameter_upper"), lengths[-1]),
        "mean_distance": statistics.fmean(lengths), "mean_distance_error": 0.0,
        "effective_diameter": lengths[-(-9 * len(lengths) // 10) - 1], "effective_diameter_error": 0,
        "max_eigenvector_vertex": terms[most_central(largest, neighbours)],
    }


def rdf(triples):
    def per(key, counted):
        distinct = {tuple(triple["spo".index(role)] for role in key + counted) for triple in triples}
        return list(collections.Counter(row[:len(key)] for row in distinct).values())

    subjects, predicates, objects = map(set, zip(*triples))
    lists = collections.Counter(frozenset(p for s, p, _ in triples if s == subject) for subject in subjects)
    typed = {s for s, p, _ in triples if p == TYPE}
    values = {
        "subjects": len(subjects), "objects": len(objects), "predicates": len(predicates),
        "literals": sum(term[0] == '"' for term in objects), "blank_nodes": sum(term[0] == "_" for term in subjects | objects),
        "distinct_classes": len({o for _, p, o in triples if p == TYPE}), "typed_subjects": len(typed),
        "ratio_of_typed_subjects": len(typed) / len(subjects), "repeated_predicate_lists": 1 - len(lists) / len(subjects),
    }
    for name, a, b in (("subject_object", subjects, objects), ("subject_predicate", subjects, predicates), ("predicate_object", predicates, objects)):
        values[f"{name}_ratio"] = len(a & b) / len(a | b)
    for name, counts in {
        "out": per("s", "po"), "in": per("o", "sp"), "partial_out": per("sp", "o"), "partial_in": per("op", "s"),
        "labelled_out": per("s", "p"), "labelled_in": per("o", "p"), "direct_out": per("s", "o"), "direct_in": per("o", "s"),
        "predicate": per("p", "so"), "predicate_in": per("p", "s"), "predicate_out": per("p", "o"), "predicate_list": lists.values(),
    }.items():
        values |= {f"max_{name}_degree": max(counts), f"mean_{name}_degree": statistics.fmean(counts)}
    return values


def random_triples(chance):
    """Distinct ones, with every kind of term, and predicates that are vertices too."""
    size = chance.randint(6, 30)

    def node():
        number = int(size * chance.random() ** 2)
        return f"_:b{number}" if number % 7 == 6 else f"<a:{number}>"

    def triple():
        literal = f'"{chance.randrange(9)}"' + chance.choice(["", "@en", "@de", "^^<a:type>"])
        return node(), chance.choice([TYPE, TYPE, "<a:1>", "<a:4>", "<a:p>", "<a:q>"]), literal if chance.random() < 0.2 else node()

    return list(dict.fromkeys(triple() for _ in range(chance.randint(15, 4 * size))))


def numbered(triples):
    terms = list(dict.fromkeys(term for s, _, o in triples for term in (s, o)))
    return terms, [(terms.index(s), terms.index(o)) for s, _, o in triples]


def ntriples(triples):
    return "".join(f"{s} {p} {o} .\n" for s, p, o in triples)
