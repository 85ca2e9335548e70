"""Real dumps, dirty files and the W3C suites, against answers that were worked out elsewhere."""
import collections
import csv
import json
import re

import nquads
from harness import RDF, SHARED, CommandLineTest, needs_shared

MANIFEST = "http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#"


@needs_shared
class SharedDataTest(CommandLineTest):
    def rda_as_the_reference_read_it(self):
        """The reference parser also lost the good line after the broken one, which lodgraph keeps."""
        self.assert_counts(SHARED / "real/rda.tar.zst", statements=241_426, rejected=1)
        self.tool(f"zstd -dc '{SHARED}/real/rda.tar.zst' | tar x && sed -i 1593d rda/Maps/mapRDACan2Lex.nt")
        return "rda"

    def test_real_dumps_match_in_both_engines_and_in_their_lattice(self):
        expected = {row["name"]: row for row in map(json.loads, (SHARED / "expected/measures.jsonl").read_text().splitlines())}
        sources = {path.name.split(".")[0]: path for path in (SHARED / "real").iterdir()}
        sources["rda"] = self.rda_as_the_reference_read_it()
        self.assertEqual((len(sources), set(sources)), (15, set(expected)))
        self.lodgraph("prepare", *(word for name, source in sources.items() for word in ("--from-file", name, source)))
        # igraph searches from one source at a time, which takes minutes here.
        for engine, skipped in (("openmp", ()), ("igraph", ("distances",))):
            for record in self.records("analysis", "--from-file", *sources, "--engine", engine, "--features", "all",
                                       "--skip-features", "communities", "eigenvector_centrality", *skipped):
                with self.subTest(engine=engine, name=record["name"]):
                    known = {name: value for name, value in expected[record["name"]].items() if name in record}
                    self.assertEqual(set(expected[record["name"]]) - set(known), {"undirected_diameter"} if skipped else set())
                    self.assert_measures(record, known)
        self.check_lattice()

    def check_lattice(self):
        header, *expected = (SHARED / "expected/connectivity.csv").read_text().splitlines()
        names = {name for line in expected for name in line.split(",")[3].split()}
        found = [line for kind in ("entities", "properties", "classes", "literals", "triples")
                 for line in self.lodgraph("connectivity", "lattice", *names, "--of", kind, "--min-level", "1", "--format", "csv").stdout.splitlines()]
        self.assertEqual((len(names), len(expected)), (11, 1746))
        self.assertCountEqual(found, expected + 5 * [header])

    def test_dirty_files_match_their_rows(self):
        phrases = {"invalid-utf8.rdf": ("UTF-8", ":4:"), "truncated.nt.gz": ("cut short",), "html-page.ttl": ("HTML page",),
                   "bad-checksum.nt.gz": ("checksum",), "syntax-error-midway.ttl": (":3:", "undeclared")}
        for row in csv.DictReader((SHARED / "dirty/expected.tsv").read_text().splitlines(), delimiter="\t"):
            with self.subTest(row["file"]):
                if row["m"] == "fails":
                    self.assert_fails(SHARED / "dirty" / row["file"], *phrases[row["file"]])
                else:
                    counts = {name: int(row[name]) for name in ("m", "rejected", "repaired")}
                    self.assert_counts(SHARED / "dirty" / row["file"], **counts, **({"n": 3} if "n is 3" in row["note"] else {}))

    def w3c_tests(self, suite, base):
        entries = collections.defaultdict(dict)
        for subject, predicate, value in nquads.parse(self.converted(f"w3c/{suite}/manifest.ttl", "--base", base)):
            entries[subject][predicate[1]] = value[1]
        for entry in entries.values():
            if MANIFEST + "action" in entry:
                yield entry[RDF + "type"], entry[MANIFEST + "action"], entry.get(MANIFEST + "result")

    def test_w3c_rdf_1_1_suites(self):
        self.tool(f"tar xf '{SHARED}/w3c.tar.xz'")
        passed = collections.Counter()
        for suite, syntax in {"n-triples": "ntriples", "n-quads": "nquads", "turtle": "turtle", "trig": "trig", "xml": "rdfxml"}.items():
            base = f"https://w3c.github.io/rdf-tests/rdf/rdf11/rdf-{suite}/"
            for kind, action, result in self.w3c_tests(f"rdf11-{suite}", base):
                with self.subTest(action):
                    path = f"w3c/rdf11-{suite}/{action.removeprefix(base)}"
                    self.assertTrue((self.folder / path).is_file())
                    output = self.converted(path, syntax, "--strict", "--base", action, "--to", "nquads", status=int("Negative" in kind))
                    if result and "Negative" not in kind:
                        expected = (self.folder / f"w3c/rdf11-{suite}" / result.removeprefix(base)).read_bytes().decode()
                        self.assertEqual(nquads.canonical(output), nquads.canonical(expected))
                    passed[syntax] += 1
        self.assertEqual(passed, {"ntriples": 70, "nquads": 87, "turtle": 313, "trig": 356, "rdfxml": 166})


@needs_shared
class Streams(CommandLineTest):
    FOLDER = SHARED / "streams"

    def expected(self, name):
        return list(csv.DictReader((self.FOLDER / f"{name}.expected.tsv").read_text().splitlines(), delimiter="\t"))

    def answer(self, name, change, *words):
        query = self.write("q.rspql", change((self.FOLDER / f"{name}.rspql").read_text()))
        return self.lodgraph("stream", query, "--input", self.FOLDER / f"{name}.stream.trig", *words).stdout

    def test_hubs_under_each_operator(self):
        for operator in "RSTREAM", "ISTREAM", "DSTREAM":
            made = self.answer("fig1", lambda text: text.replace("RSTREAM", operator), "--static", self.FOLDER / "fig1.static.trig")
            events = re.findall(r"out/(\S+)> {(.*?)}", made, re.DOTALL)
            self.assertEqual([(close, ",".join(sorted(re.findall(r"org/(\w+)> \S+type> \S+Hub>", body))) or "-") for close, body in events],
                             [(row["close"], row[operator]) for row in self.expected("fig1")])

    def test_gossip_under_both_readings(self):
        for column, axiom in ("axioms_as_typed", ""), ("with_calls_subproperty", "SubObjectPropertyOf(:calls :gossips)\n"):
            self.assertEqual(self.answer("fig2", lambda text: axiom + text, "--format", "csv").split(),
                             ["time,impact", *(f"{row['close']},{row[column]}" for row in self.expected("fig2"))])
