"""`prepare`, `analysis` and `export`: what is stored, what is computed again, and what survives."""
import fcntl
import json
import pathlib
import resource
import signal
import subprocess
import xml.dom.minidom

import nquads
from harness import CommandLineTest, generated, triples
from web import Web

GRAPH = "dumps/x/graph.lodgraph"


class WorkspaceTest(CommandLineTest):
    def prepare(self, content, *words, **options):
        return self.lodgraph("prepare", "--from-file", "x", self.write("x.nt", content), *words, **options)

    def analyse(self, *words):
        return self.lodgraph("analysis", "--from-file", "x", *words).stderr

    def test_the_steps_give_what_run_gives(self):
        self.prepare(generated("encyclopedia", 3000))
        self.assertEqual(self.records("analysis", "--from-file", "x"), [self.measure("x.nt")])
        for plot in ("degree", "in_degree", "pagerank"):
            svg = xml.dom.minidom.parse(str(self.folder / f"dumps/x/distribution_{plot}.svg"))
            self.assertGreater(svg.getElementsByTagName("path")[-1].getAttribute("d").count("M"), 5)

    def test_results_are_stored_with_their_provenance(self):
        self.prepare(triples(2) * 2, "--keep-duplicates")
        self.analyse()
        ((value, version, checksum, provenance),) = self.sql(
            "SELECT value, program_version, checksum, provenance FROM results JOIN graphs ON graph = id WHERE measure = 'm'")
        self.assertEqual((value, f"lodgraph {version}\n"), (4, self.lodgraph("--version").stdout))
        self.assertEqual(bytes.fromhex(checksum)[::-1], (self.folder / GRAPH).read_bytes()[240:248])
        self.assertTrue(json.loads(provenance)["options"]["keep_duplicates"])

    def test_only_what_is_missing_or_stale_is_computed(self):
        self.prepare(triples(3))
        self.assertIn("computed 4 measures in", self.analyse("--features", "fill"))
        self.assertIn("computed 1 measure and 3 plots", self.analyse("--features", "fill", "reciprocity", "plots"))
        self.assertIn("up to date", self.analyse("--features", "reciprocity", "plots"))
        self.assertIn("computed 3 measures", self.analyse("--features", "reciprocity", "--engine", "igraph"))
        self.assertIn("computed 3 measures", self.analyse("--features", "reciprocity", "--recompute"))
        self.sql("UPDATE results SET measure_version = 0 WHERE measure = 'fill'")
        self.assertEqual(self.records("catalog", "results")[0]["outdated"], "fill")
        (self.folder / "dumps/x/distribution_degree.svg").unlink()
        self.assertIn("computed 1 measure and 3 plots", self.analyse("--features", "fill", "plots"))
        self.assertFalse(self.records("catalog", "results")[0]["outdated"])
        self.prepare(triples(3))
        self.assertIn("up to date", self.analyse("--features", "fill"))
        self.prepare(triples(4))
        self.assertEqual(self.records("analysis", "--from-file", "x")[0]["m"], 4)
        self.prepare(triples(3))
        self.assertIn("computed 0 measures and 3 plots", self.analyse("--features", "fill", "plots"))

    def test_a_source_is_also_looked_for_in_the_datasets_folder(self):
        self.write("w/dumps/a/data", triples(1))
        self.write("b.ttl", triples(2))
        self.lodgraph("--workspace", "w", "prepare", "--from-file", "a", "data", "ntriples", "--from-file", "b", "b.ttl")
        self.assertEqual([row["m"] for row in self.records("analysis", "--from-file", "b", "a", "--workspace", "w")], [2, 1])

    def test_any_name_gets_a_folder_of_its_own_inside_the_workspace(self):
        names = ["Data", "data", "../up", "a/b", "a:b", "a|b", ".", "é" * 200]
        for count, name in enumerate(names, 1):
            self.lodgraph("prepare", "--workspace", "w", "--from-file", name, "-", stdin=triples(count))
        self.assertEqual([(row["name"], row["m"]) for row in self.records("analysis", "--workspace", "w", "--from-file", *names)],
                         list(zip(names, range(1, 9))))
        folders = {pathlib.Path(path).parent for path in self.files()} - {pathlib.Path("w")}
        self.assertEqual({folder.parent for folder in folders}, {pathlib.Path("w/dumps")})
        self.assertEqual(len({folder.name.lower() for folder in folders}), len(names))

    def assert_good_graph_survives(self, attempt):
        self.prepare(triples(3))
        before = (self.files(), (self.folder / GRAPH).read_bytes())
        attempt()
        self.assertEqual((self.files(), (self.folder / GRAPH).read_bytes()), before)
        self.assertEqual(self.records("analysis", "--from-file", "x")[0]["m"], 3)

    def test_a_good_graph_survives_bad_input(self):
        self.assert_good_graph_survives(lambda: self.prepare(triples(30_000)[:-20], status=1))
        self.assertIn("x.nt:30000: the file is cut short", self.sql("SELECT error FROM steps WHERE step = 'prepare'")[0][0])

    def test_a_good_graph_survives_a_failed_write(self):
        def limit_file_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))

        self.assert_good_graph_survives(lambda: self.assertIn(
            f"cannot write {GRAPH}", self.prepare(triples(30_000), status=1, preexec_fn=limit_file_size).stderr))

    def test_a_good_graph_survives_a_kill(self):
        def kill_midway():
            process = self.start("prepare", "--from-file", "x", "-", stdin=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0)
            process.stdin.write(triples(100_000).encode())
            process.send_signal(signal.SIGKILL)
            process.stderr.read()  # ends when the worker has gone too

        self.assert_good_graph_survives(kill_midway)

    def test_other_peoples_files_are_never_replaced(self):
        self.prepare(triples(3))
        self.write("dumps/x/distribution_degree.svg", "<svg/>")
        self.assertIn("is in the way", self.lodgraph("analysis", "--from-file", "x", status=1).stderr)
        self.assertIn("up to date", self.analyse("--skip-features", "plots"))
        self.write(GRAPH, "mine")
        self.assertIn("is in the way", self.prepare(triples(3), status=1).stderr)
        self.assertEqual([(self.folder / name).read_text() for name in (GRAPH, "dumps/x/distribution_degree.svg")], ["mine", "<svg/>"])

    def test_a_foreign_or_newer_database_is_refused(self):
        self.sql("CREATE TABLE mine (x)")
        self.assertIn("not a catalog of lodgraph", self.prepare(triples(1), status=1).stderr)
        self.sql("DROP TABLE mine")
        self.prepare(triples(1))
        self.sql("PRAGMA user_version = 999")
        self.assertIn("needs a newer lodgraph", self.prepare(triples(1), status=1).stderr)

    def test_a_damaged_graph_is_named(self):
        self.prepare(triples(3))
        self.write(GRAPH, (self.folder / GRAPH).read_bytes().replace(b"e.org/s0", b"e.org/S0"))
        for words in (("analysis", "--from-file", "x"), ("export", "x", "--to", "ntriples")):
            done = self.lodgraph(*words, status=1)
            self.assertIn(f"{GRAPH} is damaged", done.stderr)
            self.assertEqual(done.stdout, "")

    def test_exports_hold_the_graph(self):
        dump = generated("lexicon", 20_000).decode()
        self.prepare(dump)
        quads = nquads.parse(dump)
        self.lodgraph("export", "x", "--to", "ntriples", "-o", "out.nt")
        self.assertCountEqual(nquads.parse((self.folder / "out.nt").read_text()), set(quads))
        ids = {term: number for number, term in enumerate(dict.fromkeys(term for s, _, o in quads for term in (s, o)))}
        edgelist = self.lodgraph("export", "x", "--to", "edgelist").stdout
        self.assertEqual(edgelist, "".join(f"{s} {o}\n" for s, o in sorted((ids[s], ids[o]) for s, _, o in set(quads))))

    def test_output_to_a_full_device_fails_and_to_a_closed_pipe_ends_quietly(self):
        self.prepare(triples(30_000))
        self.assertIn("No space left", self.lodgraph("export", "x", "--to", "ntriples", "-o", "/dev/full", status=1).stderr)
        process = self.start("convert", "x.nt", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual(process.stderr.read(), b"")

    def test_a_failed_convert_leaves_the_old_output(self):
        self.write("out.nt", "old")
        self.lodgraph("convert", self.write("bad.nt", triples(9000) + "<a"), "-o", "out.nt", status=1)
        self.assertEqual((self.files(), (self.folder / "out.nt").read_text()), (["bad.nt", "out.nt"], "old"))

    def test_an_output_file_is_never_emptied_for_lack_of_output(self):
        self.prepare(triples(3))
        self.write("out", "old")
        self.lodgraph("download", "--from-db", "-o", "out", status=2)
        self.lodgraph("sample", "x", "--edges", "0.5", "--as", "s", "-o", "out", status=2)
        self.assertEqual((self.folder / "out").read_text(), "old")
        self.lodgraph("analysis", "--from-db", "-o", "out")
        self.assertRegex((self.folder / "out").read_text(), r"\n  m +3\n")

    def test_a_deleted_graph_is_not_up_to_date_and_keeps_its_options(self):
        self.prepare(triples(3) * 2, "--keep-duplicates")
        self.lodgraph("prepare", "--from-file", "piped", "-", stdin=triples(1))
        for name in ("x", "piped"):
            (self.folder / f"dumps/{name}/graph.lodgraph").unlink()
        notes = self.lodgraph("prepare", "--from-db", status=1).stderr
        self.assertIn("6 edges", notes)
        self.assertIn("piped: error: the catalog lists no source", notes)

    def test_a_crawl_that_finds_nothing_is_not_listed(self):
        self.assertIn("no dataset was made", self.lodgraph("crawl", "--along", "rdf:type", "c", "--from", Web(self).root + "/gone", status=1).stderr)
        self.assertEqual(self.records("catalog", "list"), [])

    def test_timeout_also_ends_the_building_of_an_index(self):
        self.prepare(triples(3))
        with open(self.folder / self.write("connectivity/.lock", "")) as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.assertIn("stopped by --timeout", self.lodgraph("connectivity", "build", "--timeout", "100ms", status=1).stderr)
