"""`lodgraph workload`, with Rasqal to count the answers again."""
import csv
import re
import subprocess

from harness import CommandLineTest, generated, triples


class WorkloadTest(CommandLineTest):
    def workload(self, *words, folder="out"):
        self.notes = self.lodgraph("workload", "x", "-o", folder, *words).stderr
        rows = list(csv.DictReader((self.folder / folder / "manifest.csv").read_text().splitlines()))
        return [row | {"text": (self.folder / folder / row["file"]).read_text()} for row in rows]

    def rasqal(self, text):
        done = subprocess.run(["roqet", "-q", "-W", "0", "-D", "x.nt", "-r", "tsv", "-e", text], cwd=self.folder, capture_output=True, text=True, check=True)
        return list(csv.DictReader(done.stdout.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))

    def count_by_rasqal(self, text):
        """Rasqal gives too many answers for OPTIONAL, so that is put together from two queries without it."""
        joined = self.rasqal(re.sub(r"OPTIONAL \{(.*)\}", r"\1", text))
        if "OPTIONAL" not in text:
            return len(joined)
        return len(joined) + sum(all(row["?b"] != other["?b"] for other in joined) for row in self.rasqal(re.sub("OPTIONAL.*", "", text)))

    def test_rasqal_counts_the_same_answers(self):
        shapes = set()
        for shape in ("encyclopedia", "lexicon", "cube"):
            self.lodgraph("prepare", "--from-file", "x", self.write("x.nt", b"".join(sorted(set(generated(shape, 300).splitlines(True))))))
            for row in self.workload("--max-answers", "500"):
                self.assertEqual(self.count_by_rasqal(row["text"]), int(row["answers"]), row["text"])
                self.assertTrue(0 < int(row["answers"]) <= 500 and "PREFIX" in row["text"] and not re.search("_:|%", row["text"]), row["text"])
                shapes.add((row["family"], row["shape"]))
        self.assertEqual((len(shapes), {family for family, _ in shapes}), (20, {"linear", "star", "snowflake", "complex"}))

    def test_instances_differ_and_follow_the_seed(self):
        self.lodgraph("prepare", "--from-file", "x", self.write("x.nt", generated("encyclopedia", 5000)))
        words = ("--shape", "star", "--per-shape", "4")
        first = self.workload(*words, "--threads-openmp", "1")
        self.assertEqual(len({row["text"] for row in first}), 20)
        self.assertEqual(len({tuple(re.findall(r"\?a (\S+)", row["text"])) for row in first if row["shape"] == "star-small"}), 4)
        self.assertEqual(self.workload(*words, "--threads-openmp", "3"), first)
        self.assertNotEqual(self.workload(*words, "--seed", "2"), first)
        timed = self.records("query", "x", *(f"out/{row['file']}" for row in self.workload(*words)), "--time")
        self.assertEqual([row["answers"] for row in timed], [int(row["answers"]) for row in first])

    def test_own_shapes_and_those_that_the_graph_lacks(self):
        self.lodgraph("prepare", "--from-file", "x", self.write("x.nt", triples(50) + '_:b <http://e.org/q> "7"^^<http://t.org/t> .\n'))
        self.write("out/mine.rq", "mine")
        self.assertIn("star-small", {row["shape"] for row in self.workload()})
        self.write("out/copy.rq", (self.folder / "out/star-small-1.rq").read_text())
        own = self.write("own.rq", "PREFIX ns1: <http://other.org/> SELECT ?s { ?s %p% %value%. FILTER isBlank(?s) }")
        (row,) = self.workload("--shape", own, "--shape", "linear-long")
        self.assertIn("{ ?s ns2:q \"7\"^^ns3:t . FILTER", row["text"])
        self.assertIn("linear-long: 0 instances: the graph seems to lack this shape", self.notes)
        self.assertEqual([name for name in self.files() if name.startswith("out/")], ["out/copy.rq", "out/manifest.csv", "out/mine.rq", "out/own-1.rq"])
        self.assertIn("own:1:13: expected", self.lodgraph("workload", "x", "-o", "out", "--shape", self.write("own.rq", "SELECT * { }}"), status=1).stderr)

    def test_placeholders_that_no_one_solution_binds(self):
        data = "@prefix : <http://e.org/> . :a :p :b, :c ; :q 1, :a . :b :p :c ; :q 2 ; :r :a . :c :p :a ; :r 'x' . :d :q 1 ; :r :d ."
        self.lodgraph("prepare", "--from-file", "x", self.write("x.ttl", data))
        patterns = ["{ ?a %p% ?b } UNION { ?a %q% ?b }", "{ SELECT ?a { ?a %p% ?b } } ?a %q% ?c", "?a %p% ?b FILTER EXISTS { ?b %q% ?c }",
                    "?a %p% ?b FILTER NOT EXISTS { ?b %q% ?c }", "?a %p% ?b MINUS { ?a %q% ?c }", "?a %p% ?b FILTER(?b = %c%)", "?a %p% ?b FILTER(?b != %c%)",
                    "?a %p% ?b OPTIONAL { ?a %q% ?c FILTER(?c > %c%) }"]
        rows = self.workload("--per-shape", "2", *(word for i, pattern in enumerate(patterns) for word in ("--shape", self.write(f"s{i}.rq", f"SELECT * {{ {pattern} }}"))))
        self.assertEqual([row["shape"] for row in rows], [f"s{i // 2}" for i in range(2 * len(patterns))])
        timed = self.records("query", "x", *(f"out/{row['file']}" for row in rows), "--time")
        self.assertTrue(all(row["answers"] > 0 for row in timed))
        refused = self.lodgraph("workload", "x", "-o", "out", "--shape", self.write("s.rq", "SELECT (%c% AS ?c) { ?a %p% ?b }"), status=1)
        self.assertIn("%c% must stand in a pattern", refused.stderr)
