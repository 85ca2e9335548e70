"""Views, the tables, and what only igraph defines."""
import collections
import json
import random
import subprocess

import definitions
from definitions import TYPE
from harness import DEBIANS_PYTHON, CommandLineTest, generated

ASK_IGRAPH = """import igraph, json, sys
graph = igraph.Graph.Read_Edgelist(sys.argv[1])
fits = [igraph.power_law_fit([d for d in degrees if d], method="discrete", p_precision=0.5) for degrees in (graph.degree(), graph.indegree())]
print(json.dumps([value for fit in fits for value in (fit.alpha, fit.xmin)]))"""


class ProfileTest(CommandLineTest):
    def test_a_view_has_the_measures_of_the_triples_that_it_keeps(self):
        views = {"without literals": (["--without-literals"], lambda s, p, o: o[0] != '"'),
                 "without literals and <a:p> and rdf:type": (["--without-predicate", "rdf:type", "--without-literals", "--without-predicate", "<a:p>"],
                                                             lambda s, p, o: o[0] != '"' and p not in (TYPE, "<a:p>"))}
        triples = definitions.random_triples(random.Random(5))
        self.lodgraph("prepare", "--from-file", "x", self.write("x.nt", definitions.ntriples(triples)))
        (whole,) = self.records("analysis", "--from-file", "x")
        for view, (flags, keeps) in views.items():
            kept = [triple for triple in triples if keeps(*triple)]
            self.assertEqual(sorted(self.lodgraph("export", "x", "--to", "ntriples", *flags).stdout.splitlines()), sorted(definitions.ntriples(kept).splitlines()))
            expected = self.measure(self.write("kept.nt", definitions.ntriples(kept)), "--features", "all", "--skip-features", "diameter,communities")
            expected = {name: value for name, value in list(expected.items())[7:] if not name.endswith("_vertex")} | {"view": view}
            self.assert_measures(self.measure("x.nt", "--features", "all", *flags), expected)
            self.assert_measures(self.records("analysis", "--from-file", "x", "--features", "all", *flags)[0], expected)
            self.assert_measures(self.records("catalog", "results", *flags)[0], expected)
            self.assertIn("up to date", self.lodgraph("analysis", "--from-file", "x", "--features", "all", *flags).stderr)
        self.assertIn("up to date", self.lodgraph("analysis", "--from-file", "x").stderr)
        self.assertEqual([row["m"] for row in self.records("catalog", "results")], [whole["m"]])
        self.assertEqual([row["view"] for row in self.records("catalog", "results", "--all-views")], ["", *views])

    def test_odd_views(self):
        self.write("x.nt", '<a:s> <a:p> "o" .\n')
        record = self.measure("x.nt", "--without-literals", "--features", "all")
        self.assertEqual({name: value for name, value in list(record.items())[8:] if value is not None}, {"n": 0, "m": 0})
        self.assertIn("no triple has the predicate <http://e.org/q>", self.lodgraph("run", "--without-predicate", "http://e.org/q", "x.nt").stderr)
        self.assertIn("did you mean 'rdf'", self.lodgraph("run", "x.nt", "--without-predicate", "rdg:type", status=2).stderr)

    def test_tables(self):
        for seed in range(6):
            triples = definitions.random_triples(random.Random(seed))
            self.lodgraph("prepare", "--from-file", "x", self.write("x.nt", definitions.ntriples(triples)))
            self.lodgraph("analysis", "--from-db", "x", "--features", "tables")
            stored = dict(self.sql("SELECT measure, value FROM results JOIN graphs ON graph = id WHERE is_current"))

            def check(table, keys, count, items):
                expected = collections.Counter(items)
                rows = [(tuple(row[key] for key in keys.split()), row[count]) for row in json.loads(stored[table])]
                self.assertEqual([(key, expected[key]) for key, _ in rows], rows)
                self.assertEqual(sorted((count for _, count in rows), reverse=True), sorted(expected.values(), reverse=True)[:20], table)

            types = [(s, o) for s, p, o in triples if p == TYPE]
            literals = [o for _, _, o in triples if o[0] == '"']
            ends = [term for s, _, o in triples for term in (s, o)]
            check("top_classes", "class", "instances", ((o,) for _, o in types))
            check("top_predicates", "predicate", "triples", ((p,) for _, p, _ in triples))
            check("top_by_degree", "vertex", "degree", ((term,) for term in ends))
            check("degree_distribution", "degree", "vertices", ((degree,) for degree in collections.Counter(ends).values()))
            check("top_namespaces", "namespace", "vertices", (("a:",) for term in set(ends) if term[0] == "<"))
            check("top_languages", "language", "triples", ((o[-2:],) for o in literals if "@" in o))
            check("top_datatypes", "datatype", "triples", (("<a:type>" if "^" in o else TYPE.replace("type", "langString") if "@" in o
                                                            else "<http://www.w3.org/2001/XMLSchema#string>",) for o in literals))
            check("top_patterns", "subject_class predicate object_class", "triples",
                  ((a, p, b) for s, p, o in triples if p != TYPE for x, a in types if x == s for y, b in types if y == o))

    def test_communities_of_a_ring_of_cliques(self):
        triples = [(f"<a:{c}.{i}>", "<a:p>", f"<a:{c}.{j}>") for c in range(6) for i in range(5) for j in range(i)]
        triples += [(f"<a:{c}.0>", "<a:p>", other) for c in range(6) for other in (f"<a:{(c + 1) % 6}.1>", '"shared"')]
        record = self.measure(self.write("x.nt", definitions.ntriples(triples)), "--features", "communities")
        self.assert_measures(record, {"communities": 6, "modularity": 10 / 11 - 1 / 6})

    def test_the_discrete_fit_is_igraphs(self):
        self.lodgraph("prepare", "--from-file", "x", self.write("x.nt", generated("encyclopedia", 2000)))
        self.lodgraph("export", "x", "--to", "edgelist", "-o", "edges")
        expected = json.loads(subprocess.run([DEBIANS_PYTHON, "-c", ASK_IGRAPH, self.folder / "edges"], stdout=subprocess.PIPE, check=True).stdout)
        (record,) = self.records("analysis", "--from-file", "x", "--features", "powerlaw_discrete")
        self.assert_measures(record, dict(zip(list(record)[9:], expected, strict=True)))
