"""Each export, read back by a program that is not ours."""
import csv
import io
import json
import random
import subprocess

import definitions
import nquads
from harness import DEBIANS_PYTHON, RDF, CommandLineTest, generated
from test_measures import pagerank

VOID = "http://rdfs.org/ns/void#"
READ_GRAPHML = """import igraph, json, sys
graph = igraph.Graph.Read_GraphML(sys.argv[1])
print(json.dumps([graph.is_directed(), graph.vs["kind"], [[graph.vs[e.source]["label"], e["label"], graph.vs[e.target]["label"]] for e in graph.es]]))"""

LINKED = """@prefix : <http://home.org/id/> . @prefix v: <http://home.org/vocab#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
:a a v:Person, <http://schema.org/Thing>, [] ; v:knows :b, :c ; v:name "A"@en ;
   owl:sameAs <http://far.org/resource/A>, <http://geo.org/1/> .
:b a v:Person ; owl:sameAs <http://far.org/resource/AC/DC>, <http://geo.org/2/>, <http://far.org/resource/A> ; v:near <http://geo.org/2/> .
<http://far.org/resource/A> v:knows :a, <http://far.org/resource/B> .
"""


class ExportTest(CommandLineTest):
    def prepared(self, content, name="x.nt"):
        self.lodgraph("prepare", "--from-file", "x", self.write(name, content))

    def export(self, form, *words, **options):
        return self.lodgraph("export", "x", "--to", form, *words, **options).stdout

    def void(self, *words):
        """What each subject has, by the last part of each predicate, as Raptor reads it."""
        text = subprocess.run(["rapper", "-q", "-i", "turtle", "-", "http://base/"], input=self.export("void", *words),
                              stdout=subprocess.PIPE, text=True, check=True).stdout
        about = {}
        for subject, predicate, value in nquads.parse(text):
            about.setdefault(subject[1], {}).setdefault(predicate[1].replace("#", "/").split("/")[-1], []).append(value[1])
        return about

    def test_void(self):
        self.write("x.ttl", LINKED)
        self.lodgraph("catalog", "add", "x", "x.ttl", "--title", 'A "title" .\n<x>', "--licence", "http://me:secret@l.org/a b")
        self.lodgraph("prepare", "--from-db")
        about = self.void()
        dataset = about["urn:lodgraph:x"]
        totals = {"type": VOID + "Dataset", "title": 'A "title" .\n<x>', "license": "http://l.org/a%20b", "uriSpace": "http://home.org/id/",
                  "triples": "15", "entities": "3", "classes": "3", "properties": "5", "distinctSubjects": "3", "distinctObjects": "12"}
        self.assertEqual({name: dataset[name] for name in totals}, {name: [value] for name, value in totals.items()})
        self.assertEqual(dataset["vocabulary"], ["http://home.org/vocab", "http://schema.org/", RDF[:-1], "http://www.w3.org/2002/07/owl"])

        def rows(relation, *names):
            return [[about[node][name][0] for name in names] for node in dataset[relation]]

        self.assertEqual(rows("classPartition", "class", "entities"), [["http://home.org/vocab#Person", "2"], ["http://schema.org/Thing", "1"]])
        self.assertIn(["http://www.w3.org/2002/07/owl#sameAs", "5", "2", "4"], rows("propertyPartition", "property", "triples", "distinctSubjects", "distinctObjects"))
        self.assertEqual(sum(int(triples) for triples, in rows("propertyPartition", "triples")), 15)
        self.assertEqual([(about[target]["uriSpace"][0], predicate.split("#")[1], triples) for target, predicate, triples in rows("subset", "objectsTarget", "linkPredicate", "triples")],
                         [("http://far.org/resource/", "sameAs", "3"), ("http://geo.org/", "sameAs", "2"), ("http://geo.org/", "near", "1")])
        self.assertEqual(self.void("--iri", "http://home.org/void#x", "--without-predicate", "owl:sameAs")["http://home.org/void#x"]["triples"], ["10"])

    def test_vertices(self):
        triples = definitions.random_triples(random.Random(3)) + [("<a:far>", "<a:p>", r'"=1,\"2\";\n"')]
        terms, edges = definitions.numbered(triples)
        self.prepared(definitions.ntriples(triples))
        rows = list(csv.DictReader(io.StringIO(self.export("vertices"))))
        neighbours = definitions.neighbours_of(len(terms), edges)
        ends = [(a, b) for a, own in enumerate(neighbours) for b in own]
        self.assertEqual([row["term"] for row in rows], terms)
        for vertex, (row, rank, core) in enumerate(zip(rows, pagerank(len(terms), edges), definitions.cores(neighbours))):
            outward, inward = (sum(edge[side] == vertex for edge in edges) for side in (0, 1))
            self.assertEqual([int(row[name]) for name in ("id", "degree", "in_degree", "out_degree", "component", "core")],
                             [vertex, inward + outward, inward, outward, min(definitions.distances(vertex, ends)), core])
            self.assertAlmostEqual(float(row["pagerank"]) / rank, 1, delta=1e-5)
        self.assertEqual(sorted(tuple(map(int, line.split())) for line in self.export("edgelist").splitlines()), sorted(edges))

    def test_top_vertices(self):
        self.prepared(generated("lexicon", 30_000))
        rows = list(csv.DictReader(io.StringIO(self.export("vertices"))))
        for measure, words in [(name, ("--by", name)) for name in ("degree", "in_degree", "out_degree", "core")] + [("pagerank", ())]:
            self.assertEqual(list(csv.DictReader(io.StringIO(self.export("vertices", "--top", 7, *words)))), sorted(rows, key=lambda row: -float(row[measure]))[:7])
        self.assertEqual(list(csv.DictReader(io.StringIO(self.export("vertices", "--by", "degree")))), sorted(rows, key=lambda row: -int(row["degree"])))
        for words in (("edgelist", "--top", 3), ("vertices", "--top", 0), ("vertices", "--by", "size"), ("graphml", "--iri", "http://a/")):
            self.export(*words, status=2)

    def test_graphml(self):
        triples = [["<a:s>", "<a:p>", r'"</data> <b> \u0001 \uFFFF é"@en'], ["<a:s>", "<a:p>", "_:b"], ["<a:s>", "<a:q>", "_:b"], ["_:b", "<a:p>", "_:b"]]
        self.prepared(definitions.ntriples(triples))
        self.export("graphml", "-o", "x.graphml")
        read = subprocess.run([DEBIANS_PYTHON, "-c", READ_GRAPHML, self.folder / "x.graphml"], stdout=subprocess.PIPE, check=True).stdout
        self.assertEqual(json.loads(read), [True, ["iri", "literal", "blank"], triples])

    def test_a_view_without_edges(self):
        self.prepared('<a:s> <a:p> "o" .\n')
        self.assertEqual(self.export("ntriples", "--without-literals"), "")
        self.assertEqual(len(self.export("vertices", "--without-literals").splitlines()), 1)
        self.assertEqual(self.void("--without-literals")["urn:lodgraph:x"]["triples"], ["0"])
