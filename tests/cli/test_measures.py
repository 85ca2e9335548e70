"""The measures against their definitions, worked out the slow way."""
import collections
import math
import random
import statistics

import definitions
from definitions import distances
from harness import CommandLineTest, generated

# test_profile.py checks these.
DEFINED_BY_IGRAPH = {"communities", "modularity", *(f"discrete_exponent_{kind}{part}" for kind in ("degree", "in_degree") for part in ("", "_dmin"))}


def pseudo_diameter(n, edges):
    reach = [distances(vertex, edges) for vertex in range(n)]
    component = max(({other for other in reach[vertex] if vertex in reach[other]} for vertex in range(n)), key=len)
    if len(component) == 1:
        component = set(range(n))
    inside = [edge for edge in edges if set(edge) <= component]
    length, source, target = 0, min(component), min(component)
    while True:
        found = distances(target, inside)
        farthest = max(found, key=lambda v: (found[v], -sum(edge.count(v) for edge in inside), v))
        if found[farthest] <= length:
            return length, source, target, len(component)
        length, source, target = found[farthest], target, farthest


def pagerank(n, edges):
    out = collections.Counter(source for source, _ in edges)
    ranks = [1 / n] * n
    for _ in range(300):
        following = [(0.15 + 0.85 * sum(ranks[v] for v in range(n) if not out[v])) / n] * n
        for source, target in edges:
            following[target] += 0.85 * ranks[source] / out[source]
        ranks = following
    return ranks


def power_law(degrees):
    fits = []
    for least in sorted(set(degrees) - {0})[:-1]:
        tail = [degree for degree in degrees if degree >= least]
        alpha = 1 + len(tail) / sum(math.log(degree / least) for degree in tail)
        gap = max(abs(sum(y < x for y in tail) / len(tail) - 1 + (x / least) ** (1 - alpha)) for x in tail)
        fits.append((gap, least, alpha))
    return (min(fits)[2], min(fits)[1]) if fits else (None, None)


def by_definition(terms, edges):
    n, m, pairs = len(terms), len(edges), set(edges)
    ins = [sum(target == v for _, target in edges) for v in range(n)]
    outs = [sum(source == v for source, _ in edges) for v in range(n)]
    both = [a + b for a, b in zip(ins, outs)]
    simple = [sum(pair.count(v) for pair in pairs) for v in range(n)]
    length, source, target, size = pseudo_diameter(n, edges)
    ranks = pagerank(n, edges)
    values = {
        "n": n, "m": m, "mean_degree": 2 * m / n, "m_unique": len(pairs), "parallel_edges": m - len(pairs),
        "fill": len(pairs) / n**2, "fill_overall": m / n**2, "reciprocity": sum((b, a) in pairs for a, b in edges) / m,
        "centralization_degree": sum(max(simple) - degree for degree in simple) / ((n - 1) * (n - 2)),
        "max_pagerank": max(ranks), "max_pagerank_vertex": terms[[rank > max(ranks) * (1 - 1e-9) for rank in ranks].index(True)],
        "pseudo_diameter": length, "pseudo_diameter_src_vertex": terms[source], "pseudo_diameter_trg_vertex": terms[target],
        "pseudo_diameter_component_size": size,
    }
    for kind, degrees in (("degree", both), ("in_degree", ins), ("out_degree", outs)):
        mean = sum(degrees) / n
        values |= {
            f"max_{kind}": max(degrees), f"max_{kind}_vertex": terms[degrees.index(max(degrees))],
            f"max_{kind}_centrality": max(degrees) / (n - 1), f"mean_{kind}_centrality": mean / (n - 1),
            "gini_coefficient" + (kind != "degree") * f"_{kind}": sum(abs(a - b) for a in degrees for b in degrees) / (2 * n * n * mean),
        }
        if kind != "degree":
            deviation = statistics.pstdev(degrees)
            values |= {f"var_{kind}": deviation**2, f"stddev_{kind}": deviation, f"coefficient_variation_{kind}": 100 * deviation / mean}
        if kind != "out_degree":
            values[f"powerlaw_exponent_{kind}"], values[f"powerlaw_exponent_{kind}_dmin"] = power_law(degrees)
            values["h_index_u" if kind == "degree" else "h_index_d"] = max(h for h in range(n + 1) if sum(d >= h for d in degrees) >= h)
    return values


class MeasuresTest(CommandLineTest):
    def test_both_engines_match_the_definitions(self):
        expected = {}
        for seed in range(20):
            triples = definitions.random_triples(random.Random(seed))
            terms, edges = definitions.numbered(triples)
            self.write(f"{seed}.nt", definitions.ntriples(triples))
            expected[f"{seed}.nt"] = by_definition(terms, edges) | definitions.topology(terms, edges) | definitions.rdf(triples)
        for engine in ("openmp", "igraph"):
            records = self.records("run", *expected, "--engine", engine, "--features", "all")
            for record, values in zip(records, expected.values(), strict=True):
                with self.subTest(engine=engine, seed=record["name"]):
                    self.assertEqual(record["engine"], engine)
                    self.assertEqual(set(list(record)[7:]), set(values) | DEFINED_BY_IGRAPH)
                    self.assert_measures(record, values)

    def test_each_feature_alone_gives_its_measures(self):
        self.write("x.nt", generated("lexicon", 500))
        everything = self.measure("x.nt", "--features", "all")
        listed = [row for row in self.records("measures") if row["feature"] not in (None, "plots", "tables")]
        for feature in {row["feature"] for row in listed}:
            names = {row["name"] for row in listed if row["feature"] == feature} | ({"max_in_degree", "max_out_degree"} if feature == "rdf" else set())
            self.assertEqual(dict(list(self.measure("x.nt", "--features", feature).items())[9:]), {name: everything[name] for name in names})

    def test_any_number_of_threads_gives_the_same_bytes(self):
        for shape in ("encyclopedia", "cube", "lexicon"):
            self.write("dump.nt", generated(shape, 90_000))
            outcomes = set()
            for threads in (1, 2, 9):
                common = ("--workspace", f"{shape}{threads}", "--threads-openmp", threads)
                self.lodgraph("prepare", "--from-file", "x", "dump.nt", *common)
                printed = self.lodgraph("analysis", "--from-file", "x", "--features", "all", "--format", "json", *common).stdout
                printed += self.lodgraph("export", "x", "--to", "void", *common).stdout
                printed += str(self.sql("SELECT value FROM results ORDER BY measure", workspace=f"{shape}{threads}"))
                files = sorted((self.folder / f"{shape}{threads}/dumps/x").iterdir())
                outcomes.add((printed, *(path.read_bytes() for path in files)))
            self.assertEqual(len(outcomes), 1, shape)
            reference = self.measure("dump.nt", "--engine", "igraph")
            self.assert_measures(self.measure("dump.nt"), reference | {"engine": "openmp"})
