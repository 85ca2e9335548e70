"""--memory, scratch files and the disk."""
import fcntl
import os
import re
import resource
import subprocess
import unittest

from harness import BUILD, LODGRAPH, CommandLineTest, triples
from web import Reply, Web, wait_until

MEBIBYTE = 1 << 20
with open(LODGRAPH, "rb") as program:
    measures_memory = unittest.skipIf(b"libasan" in program.read(1 << 20), "the sanitizer's memory would be counted")


class MemoryTest(CommandLineTest):
    def generate(self, name, shape, statements):
        with open(self.folder / name, "wb") as out:
            subprocess.run([BUILD / "lodgen", shape, str(statements)], stdout=out, check=True)
        return name

    def graph(self, workspace, name="x"):
        return (self.folder / workspace / "dumps" / name / "graph.lodgraph").read_bytes()

    def peak(self, *words):
        """Through `time`, since a child of this process would inherit its peak."""
        done = subprocess.run(["time", "--format=%M", LODGRAPH, *words, "--quiet"], cwd=self.folder, capture_output=True, check=True)
        return int(done.stderr) * 1024

    def test_a_tiny_budget_gives_the_same_graph_and_measures(self):
        (self.folder / "scratch").mkdir()
        self.generate("a.nt", "lexicon", 200_000)
        self.tool("head -n 50000 a.nt | gzip > again.nt.gz && tar cf both.tar a.nt again.nt.gz")
        features = ("--features", "all", "--skip-features", "communities")
        for options in ((), ("--like-lodcc",)):
            found = []
            for workspace, budget in (("ample", ()), ("tiny", ("--memory", "1M", "--scratch", "scratch"))):
                self.lodgraph("prepare", "--from-file", "x", "both.tar", "--workspace", workspace, *options, *budget)
                found.append((self.graph(workspace), self.records("analysis", "--from-db", "--workspace", workspace, *features, *budget)))
            self.assertTrue(found[0] == found[1])
        self.assertEqual(os.listdir(self.folder / "scratch"), [])

    @measures_memory
    def test_every_step_keeps_the_budget(self):
        self.generate("sparse.nt", "lexicon", 2_000_000)
        with open(self.folder / "dense.nt", "w") as dense:
            for start in range(0, 8_000_000, 4000):
                dense.write("".join(f"<s:{start // 4000}> <p:p> <s:{number}> .\n" for number in range(4000)))
        for name in ("sparse", "dense"):
            steps = [("prepare", "--from-file", name, f"{name}.nt"), ("analysis", "--from-file", name, "--recompute", "--features", "core", "tables"),
                     ("export", name, "--to", "ntriples", "-o", "/dev/null")]
            self.assertGreater(self.peak(*steps[0]), 80 * MEBIBYTE)
            for words in steps:
                self.assertLess(self.peak(*words, "--memory", "64M"), 80 * MEBIBYTE, words)

    def test_a_measure_that_cannot_fit_says_what_it_needs_and_the_others_are_computed(self):
        self.write("a.nt", triples(180_000))
        self.lodgraph("prepare", "--from-file", "a", "a.nt")
        words = ("--features", "communities", "degree", "coreness", "--format", "json", "--memory")
        for command in (("run", "a.nt"), ("analysis", "--from-db")):
            done = self.lodgraph(*command, *words, "64M", status=1)
            self.assertRegex(done.stdout, '"max_degree":1,.*"max_core":1,"communities":null')
            needed = re.search(r"`communities` needs about ([\d.]+) MiB; computing the rest", done.stderr)[1]
        self.assertEqual(self.sql("SELECT cause FROM steps WHERE status = 'failed'"), [("out of memory",)])
        done = self.lodgraph(*command, *words, f"{float(needed) + 0.1}M")
        self.assertIn("computed 2 measures", done.stderr)
        self.assertIn('"communities":180000', done.stdout)

    def test_datasets_are_admitted_by_their_need(self):
        for name, count in (("large", 500_000), ("larger", 510_000), ("small", 10), ("smaller", 5)):
            self.lodgraph("prepare", "--from-file", name, self.write("a.nt", triples(count)))
        log = self.lodgraph("analysis", "--from-db", "--features", "distances", "--threads", "4", "--memory", "180M", "--log-debug").stderr
        started = re.findall(r"^(\w+): started with .* and ([\d.]+) MiB", log, re.MULTILINE)
        self.assertEqual([name for name, _ in started[:2]], ["larger", "small"])
        self.assertLess(sum(float(budget) for _, budget in started[:2]), 180.2)
        self.assertEqual(len(started), 4)

    def test_a_job_whose_share_is_too_small_runs_again_alone(self):
        self.tool(f"mkdir packed && '{BUILD}/lodgen' lexicon 380000 | zstd -q > packed/a.nt.zst")
        done = self.lodgraph("run", "packed", self.write("b.nt", triples(1)), "--features", "communities", "--threads", "2", "--memory", "130M")
        self.assertIn("packed: its share of the memory is too small; it will run again, alone", done.stderr)

    def test_scratch_that_cannot_be_written_loses_nothing(self):
        self.lodgraph("prepare", "--from-file", "x", self.write("a.nt", triples(3)))
        graph, files = self.graph("."), self.files()
        done = self.lodgraph("prepare", "--from-file", "x", "-", "--memory", "1M", "--scratch", ".", stdin=triples(1) * 200_000, status=1,
                             preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000)))
        self.assertIn("cannot write a scratch file in .", done.stderr)
        self.assertEqual((self.graph("."), self.files()), (graph, files))

    def test_a_full_disk_is_found_early_or_late_and_loses_nothing(self):
        self.generate("large.nt", "cube", 600_000)
        self.generate("medium.nt", "cube", 100_000)
        self.write("small.nt", triples(3))
        (self.folder / "disk").mkdir()
        script = """mount -t tmpfs -o size=1500k tmpfs disk || exit 77
            for dump in small large medium; do "$0" prepare --workspace disk --from-file x $dump.nt; done
            "$0" catalog list --workspace disk; "$0" export x --workspace disk --to ntriples; ls -A disk/dumps/x"""
        done = subprocess.run(["unshare", "--map-root-user", "--mount", "sh", "-c", script, LODGRAPH], cwd=self.folder, capture_output=True, text=True)
        if done.returncode == 77 or done.stderr.startswith("unshare"):
            self.skipTest("a small file system cannot be mounted here")
        self.assertRegex(done.stderr, r"its graph needs at least .* in disk/dumps/x, and only .* are free\n(.|\n)*No space left on device")
        self.assertIn("disk full", done.stdout)
        self.assertTrue(done.stdout.endswith(triples(3) + "graph.lodgraph\n"))

    def test_a_download_that_cannot_fit_is_refused_at_once(self):
        url = Web(self).serve("/a.nt", Reply(triples(1), headers={"Content-Length": 1 << 60}))
        self.assert_fails(url, "needs at least", "are free")

    def test_a_kill_leaves_no_scratch_file_and_an_abandoned_one_goes(self):
        (self.folder / "scratch").mkdir()
        process = self.start("prepare", "--from-file", "x", "-", "--memory", "1M", "--scratch", "scratch", stdin=subprocess.PIPE, bufsize=0)
        process.stdin.write(triples(200_000).encode())
        with open(f"/proc/{process.pid}/task/{process.pid}/children") as children:
            descriptors = f"/proc/{children.read().strip()}/fd"
        wait_until(lambda: "/scratch/" in subprocess.run(["ls", "-l", descriptors], capture_output=True, text=True).stdout)
        process.kill()
        process.wait()
        self.assertEqual(os.listdir(self.folder / "scratch"), [])

        # As on NFS, where a file that is being written has a name.
        abandoned, in_use, foreign = (self.write("dumps/x/" + name, "x") for name in (".lodgraph-1.partial", ".lodgraph-2.partial", "my.partial"))
        with open(self.folder / in_use) as held:
            fcntl.flock(held, fcntl.LOCK_EX)
            self.lodgraph("prepare", "--from-file", "x", "-", stdin=triples(1))
        self.assertEqual([name in self.files() for name in (abandoned, in_use, foreign)], [False, True, True])
