"""`run`, the forms of output, and wrong usage."""
import csv
import gzip
import io
import os
import pty
import re
import subprocess
import time

from harness import CommandLineTest, triples


class RunTest(CommandLineTest):
    def test_it_leaves_no_files(self):
        self.write("data.gov.uk.nt.gz", gzip.compress(triples(3).encode()))
        (self.folder / "scratch").mkdir()
        record = self.measure("data.gov.uk.nt.gz", "--scratch", "scratch")
        self.assertEqual(list(record.items())[:9], [("name", "data.gov.uk"), ("statements", 3), ("duplicates", 0), ("rejected", 0),
                                                    ("repaired", 0), ("complete", True), ("engine", "openmp"), ("n", 6), ("m", 3)])
        self.assertEqual(self.files(), ["data.gov.uk.nt.gz"])

    def test_convert_neither_reads_its_own_output_nor_overwrites_a_part(self):
        self.write("d/a.nt", triples(3))
        self.lodgraph("convert", "d", "-o", "d/all.nt")
        for output in ("d/all.nt", "d/a.nt"):
            self.assertIn("lies in the folder", self.lodgraph("convert", "d", "-o", output, status=2).stderr)
        self.lodgraph("convert", "d", "-o", "d/all.nt", "--exclude", "all.nt")
        self.assertEqual((self.folder / "d/all.nt").read_text(), triples(3))

    def test_standard_input_may_be_compressed(self):
        self.assertEqual(self.measure("-", stdin=gzip.compress(triples(9000).encode()))["m"], 9000)

    def test_results_come_in_the_order_given_and_one_failure_spares_the_rest(self):
        sources = [self.write("a.nt", triples(1)), "missing.nt", self.write("b.nt", triples(5000))]
        done = self.lodgraph("run", *sources, "--format", "csv", "--threads", 2, status=1)
        self.assertEqual([(row["name"], row["m"]) for row in csv.DictReader(io.StringIO(done.stdout))], [("a", "1"), ("b", "5000")])
        self.assertIn("cannot open missing.nt: No such file", done.stderr)

    def test_failures_of_one_name_are_all_counted(self):
        self.assertIn("2 file error: a, a", self.lodgraph("run", "one/a.nt", "two/a.nt", status=1).stderr)

    def test_a_csv_cell_is_never_a_formula(self):
        self.write("=1+1.nt", '<a:s> <a:p> "x,\\"y" .\n')
        (row,) = csv.DictReader(io.StringIO(self.lodgraph("run", "=1+1.nt", "--format", "csv").stdout))
        self.assertEqual((row["name"], row["max_in_degree_vertex"], row["centralization_degree"]), ("'=1+1", '"x,\\"y"', ""))

    def test_the_table_is_for_people(self):
        table = self.lodgraph("run", self.write("a.nt", triples(1500))).stdout
        self.assertRegex(table, r"^a\n  statements +1,500\n")
        self.assertRegex(table, r"\n  powerlaw_exponent_degree +-\n")

    def test_features_are_chosen_and_skipped(self):
        self.write("a.nt", triples(2))
        self.assertEqual(list(self.measure("--features", "fill,reciprocity", "gini", "--skip-features", "gini", "a.nt"))[7:],
                         ["n", "m", "fill", "fill_overall", "reciprocity"])

    def test_duplicates_and_blank_nodes_like_lodcc(self):
        self.write("d/1.nt", "_:x <a:p> <a:o> .\n" * 2)
        self.write("d/2.ttl", "@prefix a: <a:> . _:x a:p a:o, [] .")
        self.write("d/3.ttl", "@prefix a: <a:> . [] a:p a:o .")
        self.assert_counts("d/", name="d", statements=5, duplicates=1, n=5, m=4)
        self.assert_counts("d", "--keep-duplicates", duplicates=1, n=5, m=5)
        self.assert_counts("d", "--shared-blank-nodes", duplicates=2, n=4, m=3)
        self.assert_counts("d", "--like-lodcc", duplicates=2, n=4, m=5)

    def test_a_dataset_needs_a_statement_but_a_file_does_not(self):
        for content in ("", "# nothing\n", "@prefix a: <a:> .\n"):
            self.assert_fails(self.write("d/empty.ttl", content), "d/empty.ttl", "no RDF statement")
            self.assertEqual(self.converted("d/empty.ttl") + self.converted("-", stdin=content), "")
        self.write("d/full.nt", triples(2))
        self.assert_counts("d", m=2)

    def progress_until(self, pattern, read_from, write_to):
        process = self.start("run", "-", stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=write_to)
        os.close(write_to)
        os.set_blocking(read_from, False)
        shown = b""
        for _ in range(600):
            process.stdin.write(triples(2000).encode())
            time.sleep(0.05)
            try:
                shown += os.read(read_from, 65536)
            except BlockingIOError:
                continue
            if re.search(pattern, shown):
                break
        process.stdin.close()
        self.assertEqual(process.wait(), 0)
        os.close(read_from)
        self.assertRegex(shown, pattern)
        return shown

    def test_progress_is_plain_lines_in_a_pipe_and_redrawn_on_a_terminal(self):
        self.assertNotIn(b"\x1b", self.progress_until(rb"stdin: reading, .* statements, .*/s\n", *os.pipe()))
        self.progress_until(rb"\x1b\[A\x1b\[2Kstdin: reading", *pty.openpty())


class UsageTest(CommandLineTest):
    def test_what_is_unknown_gets_the_nearest_suggestion(self):
        self.lodgraph("prepare", "--from-file", "wordnet", self.write("a.nt", triples(1)))
        for words, suggestion in {
            ("analisys",): "analysis", ("run", "a.nt", "--feature", "degree"): "--features",
            ("run", "a.nt", "--features", "pagrank"): "pagerank", ("run", "a.nt", "--format", "jsn"): "json",
            ("run", "a.nt", "--engine", "igrph"): "igraph", ("prepare", "--from-file", "a", "a.nt", "turtel"): "turtle",
            ("analysis", "--from-file", "wordnt"): "wordnet", ("export", "wrdnet", "--to", "edgelist"): "wordnet",
            ("prepare", "--from-flie", "a", "a.nt"): "--from-file", ("workload", "wordnet", "-o", "q", "--shape", "snowflak"): "snowflake",
        }.items():
            self.assertIn(f"did you mean '{suggestion}'?", self.lodgraph(*words, status=2).stderr)

    def test_wrong_usage_has_status_2(self):
        for words in ((), ("run",), ("run", "-", "-"), ("run", "a", "--threads", "0"), ("run", "a", "--memory", "lots"),
                      ("prepare",), ("prepare", "--from-file", "a"), ("analysis",), ("prepare", "--from-db", ""), ("unpack", "a"),
                      ("convert", "a", "--base", "relative"), ("run", "a", "--strict", "--allow-partial"), ("stream", "-", "--input", "-")):
            self.assertNotEqual(self.lodgraph(*words, status=2).stderr, "")
        self.assertEqual(self.files(), [])

    def test_the_log_is_never_appended_to_an_input(self):
        for words in (("run", "--log-file", self.write("a.nt", triples(1))), ("query", "x", "--log-file", self.write("q.rq", "ASK {}"))):
            before = (self.folder / words[-1]).read_text()
            self.assertIn("is an input", self.lodgraph(*words, status=2).stderr)
            self.assertEqual((self.folder / words[-1]).read_text(), before)

    def test_every_command_has_help_with_examples(self):
        commands = re.findall(r"^  (\w+) ", self.lodgraph("--help").stdout.split("Subcommands:")[1].split("Examples:")[0], re.M)
        self.assertGreaterEqual(len(commands), 7)
        for command in commands:
            self.assertRegex(self.lodgraph(command, "--help").stdout, rf"Examples:\n.*lodgraph {command}")

    def test_measures_lists_all_that_run_prints(self):
        listed = self.records("measures")
        self.assertEqual([row["name"] for row in listed if row["feature"] not in ("plots", "tables")],
                         list(self.measure(self.write("a.nt", triples(1)), "--features", "all"))[7:])
        self.assertTrue(all(row["definition"] for row in listed))
