"""Many datasets at once: failures stay apart, and interrupted work carries on."""
import os
import pathlib
import re
import resource
import signal
import subprocess

from harness import CommandLineTest, generated, triples
from web import Reply, Web, wait_until


def workers_of(process):
    return [int(pid) for pid in pathlib.Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()]


class BatchTest(CommandLineTest):
    def setUp(self):
        super().setUp()
        self.web = Web(self)

    def catalog(self, **dumps):
        """Each is a reply or a tuple of replies."""
        rows = [f"{name},{self.web.serve(f'/{name}.nt', *(dump if isinstance(dump, tuple) else [dump]))}\n" for name, dump in dumps.items()]
        self.lodgraph("catalog", "import", self.write("list.csv", "name,url\n" + "".join(rows)))

    def statuses(self):
        return {row["name"]: row["cause"] or row["status"] for row in self.records("catalog", "list")}

    def test_a_study_ends_in_a_table_and_a_summary_by_cause(self):
        self.catalog(a=triples(1), b=triples(2), gone=Reply(status=404), lost=Reply(status=404), cut=triples(9)[:-9], page="<html></html>")
        summary = self.lodgraph("prepare", "--from-db", "--threads", 3, status=1).stderr
        self.assertRegex(summary, r"2 datasets done, 4 failed\n.* 2 dead link: gone, lost\n.* 1 damaged file: cut\n.* 1 not RDF: page\n")
        self.assertIn("leaving out 4 datasets", self.lodgraph("analysis", "--from-db").stderr)
        self.assertEqual([(row["name"], row["m"]) for row in self.records("catalog", "results")], [("a", 1), ("b", 2)])
        self.assertEqual(self.statuses(), {"a": "analysed", "b": "analysed", "cut": "damaged file", "gone": "dead link", "lost": "dead link", "page": "not RDF"})
        self.assertIn("no prepared graph", self.lodgraph("analysis", "--from-db", "a", "gone", status=1).stderr)

        self.web.serve("/gone.nt", triples(3))
        self.web.paths()
        self.lodgraph("prepare", "--from-db", "--status", "failed", "--allow-partial", status=1)
        self.assertCountEqual(self.web.paths(), ["/gone.nt", "/lost.nt", "/page.nt"])
        self.assertEqual([row["name"] for row in self.records("analysis", "--from-db", "--status", "prepared")], ["cut", "gone"])

    def test_a_graph_is_prepared_again_only_if_its_sources_or_options_changed(self):
        self.write("d/a.nt", triples(1))
        self.lodgraph("prepare", "--from-file", "x", "d")
        for change, words, is_prepared in ((None, (), False), ("d/b.nt", (), True), (None, ("--overwrite-nt",), True), (None, (), False),
                                           ("dumps/x/graph.lodgraph", (), True), (None, ("--like-lodcc",), True), (None, (), False)):
            if change:
                self.write(change, (self.folder / change).read_bytes()[:5000] if "graph" in change else triples(2))
            self.assertEqual("x: prepared" in self.lodgraph("prepare", "--from-db", *words).stderr, is_prepared, (change, words))

    def test_a_piped_graph_stays_and_a_datasets_own_folder_can_be_its_source(self):
        self.lodgraph("prepare", "--from-file", "x", self.write("dumps/x/a.nt", triples(1)).removesuffix("/a.nt"))
        self.lodgraph("analysis", "--from-db")
        self.assertIn("up to date", self.lodgraph("prepare", "--from-db").stderr)
        self.lodgraph("prepare", "--from-file", "x", "-", stdin=triples(7))
        self.lodgraph("prepare", "--from-db")
        self.assertEqual(self.records("analysis", "--from-db")[0]["m"], 7)

    def test_large_datasets_start_first(self):
        words = [word for size in (1, 9000, 30, 5000) for word in ("--from-file", size, self.write(f"{size}.nt", triples(size)))]
        log = self.lodgraph("prepare", *words, "--threads", 1, "--log-debug").stderr
        self.assertEqual(re.findall(r"^(\d+): started", log, re.M), ["9000", "5000", "30", "1"])

    def test_the_last_dataset_gets_all_the_cores(self):
        cores = re.search(r"started with (\d+)", self.lodgraph("run", "-", "--log-debug", stdin=triples(1)).stderr)[1]
        process = self.start("run", "-", self.write("a.nt", triples(9000)), "--threads", 2, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)

        def threads_of_last_worker():
            process.stdin.write(triples(5000).encode())
            workers = workers_of(process)
            return len(workers) == 1 and len(list(pathlib.Path(f"/proc/{workers[0]}/task").glob("*"))) == int(cores)

        wait_until(threads_of_last_worker)
        process.stdin.close()
        self.assertEqual(process.wait(), 0)

    def test_a_worker_that_hangs_or_is_killed_fails_only_its_dataset(self):
        self.catalog(hangs=Reply(triples(9), stall_after=5), works=triples(1))
        self.lodgraph("prepare", "--from-db", "works")
        self.assertIn("stopped by --timeout", self.lodgraph("prepare", "--from-db", "hangs", "--timeout", 0.5, status=1).stderr)
        self.assertEqual(self.statuses(), {"hangs": "timeout", "works": "prepared"})

        self.web.paths()
        process = self.start("prepare", "--from-db", "--threads", 1, "--overwrite-dl", stderr=subprocess.DEVNULL)
        wait_until(lambda: "/hangs.nt" in self.web.paths())
        os.kill(workers_of(process)[0], signal.SIGKILL)
        self.assertEqual(process.wait(), 1)
        self.assertEqual(self.statuses(), {"hangs": "crashed or killed", "works": "prepared"})

    def test_after_an_interruption_the_same_command_carries_on(self):
        for number, stop in enumerate((signal.SIGINT, signal.SIGKILL)):
            self.catalog(**{f"done{number}": triples(1), f"slow{number}": (Reply(triples(5000), stall_after=9000), triples(5000))})
            process = self.start("prepare", "--from-db", "--threads", 2, stderr=subprocess.PIPE,
                                 preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
            wait_until(lambda: self.statuses()[f"done{number}"] == "prepared" and
                       any(request.target == f"/slow{number}.nt" for request in self.web.requests))
            process.send_signal(stop)
            process.stderr.read()  # ends when the workers have gone too
            self.web.paths()
            self.assertEqual(re.findall(r"(\w+): prepared", self.lodgraph("prepare", "--from-db").stderr), [f"slow{number}"])
            self.assertEqual(self.web.paths(), [f"/slow{number}.nt"])
        self.assertEqual([row["m"] for row in self.records("analysis", "--from-db")], [1, 1, 5000, 5000])

    def test_after_writes_fail_the_same_command_carries_on(self):
        self.catalog(large=triples(20_000), small=triples(1))
        self.lodgraph("prepare", "--from-db", status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000)))
        self.assertEqual(self.statuses(), {"large": "file error", "small": "prepared"})
        self.lodgraph("prepare", "--from-db")
        self.assertEqual(self.web.requests[-1].headers["Range"], "bytes=500000-")
        self.assertEqual([row["m"] for row in self.records("analysis", "--from-db")], [20_000, 1])

    def test_commands_may_share_a_workspace(self):
        dump = generated("cube", 5000)
        self.catalog(**{f"d{number}": Reply(dump, delay=0.05) for number in range(6)})
        for step in ("prepare", "analysis"):
            processes = [self.start(step, "--from-db", "--threads", 2, "--quiet") for _ in range(3)]
            self.assertEqual([process.wait() for process in processes], [0, 0, 0])
        self.assertEqual(len(self.web.paths()), 6)
        self.assertEqual(self.sql("PRAGMA integrity_check"), [("ok",)])
        self.assertEqual([row["m"] for row in self.records("catalog", "results")], [dump.count(b"\n")] * 6)
