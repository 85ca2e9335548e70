"""Each writing command is killed, runs out of disk, and meets another: what was stored stays whole."""
import os
import resource
import shutil
import signal
import subprocess
import time

from harness import LODGRAPH
from mishaps import MishapTest

KILLS = int(os.environ.get("LODGRAPH_KILLS", 3))  # for each command

ON_A_SMALL_DISK = """mount -t tmpfs -o "size=$0" tmpfs workspace || exit 77
    cp -a kept/. workspace && cd workspace || exit 78
    "$@"; status=$?
    cp -a . ../left && exit $status"""


class DataLossTest(MishapTest):
    runs = {}

    def undisturbed(self, words):
        """The content before and after, the output, and the seconds."""
        if words not in self.runs:
            self.reset()
            old, start = self.content(), time.monotonic()
            output = self.lodgraph(*words).stdout
            seconds = time.monotonic() - start
            self.runs[words] = old, self.content(), output, seconds
        return self.runs[words]

    def assert_carries_on(self, words, new, output):
        if words[:2] == ("catalog", "remove") and self.content() == new:
            return  # it refuses a name that has gone
        self.assertEqual(self.lodgraph(*words).stdout, output)
        self.assert_same(self.content(), new)

    def test_a_kill_at_any_moment_loses_nothing(self):
        overlap = self.overlap()
        for name, words in self.writers().items():
            old, new, output, seconds = self.undisturbed(words)
            for share in [(number + self.random.random()) / KILLS for number in range(KILLS)]:
                with self.subTest(name, killed_at=f"{share:.0%}"):
                    self.reset()
                    process = self.begin(words)
                    time.sleep(seconds * share ** 0.5)  # more of them late, where the writing is
                    os.killpg(process.pid, signal.SIGKILL)
                    process.communicate()  # ends when the workers have gone too
                    self.assert_old_or_new(old, new)
                    if words[0] == "connectivity":
                        self.assertEqual(self.overlap(), overlap)
                    self.assert_carries_on(words, new, output)

    def test_files_that_were_written_but_not_recorded_are_taken_up(self):
        """As after a kill just before the catalog is told, which chance seldom hits."""
        for name in ("download", "prepare", "analysis", "sample", "first sample", "crawl"):
            with self.subTest(name):
                words = self.writers()[name]
                _, new, output, _ = self.undisturbed(words)
                self.reset()
                self.lodgraph(*words)
                shutil.copy(self.outside / "kept/lodgraph.db", self.folder)
                self.assert_carries_on(words, new, output)

    def test_results_are_never_stored_for_another_graph(self):
        old = self.rows()
        self.lodgraph(*self.writers()["prepare"])
        shutil.copy(self.outside / "kept/lodgraph.db", self.folder)
        self.assertEqual(self.records("analysis", "--from-db", "a", "--recompute")[0]["m"], self.measure(self.outside / "new.nt")["m"])
        self.assertLessEqual({row for row in old if row[0] == "result"}, self.rows().keys())

    def pages(self):
        return sum(-(-(self.folder / name).stat().st_size // resource.getpagesize()) for name in self.files())

    def on_a_small_disk(self, words, pages):
        shutil.rmtree(self.outside / "left", ignore_errors=True)
        done = subprocess.run(["unshare", "--map-root-user", "--mount", "sh", "-c", ON_A_SMALL_DISK, str(pages * resource.getpagesize()),
                               *map(str, words)], cwd=self.outside, capture_output=True, text=True, timeout=600)
        if done.returncode == 77 or done.stderr.startswith("unshare"):
            self.skipTest("a small file system cannot be mounted here")
        self.reset("left")
        return done

    def test_a_full_disk_is_named_and_loses_nothing(self):
        used, overlap = self.pages(), self.overlap()
        self.on_a_small_disk(["true"], used)
        for name, words in self.writers().items():
            old, new, output, _ = self.undisturbed(words)
            for free in (0, self.random.randrange(1, 24)):
                with self.subTest(name, free_pages=free):
                    done = self.on_a_small_disk([LODGRAPH, *words], used + free)
                    self.assert_old_or_new(old, new)
                    if done.returncode == 0:
                        self.assertEqual(done.stdout, output)
                        if name != "query":  # which may do without storing its index
                            self.assert_same(self.content(), new)
                    else:
                        self.assertEqual(done.returncode, 1, done.stderr)
                        self.assertRegex(done.stderr, "No space left on device|disk is full|are free")
                    if words[0] == "connectivity":
                        self.assertEqual(self.overlap(), overlap)
                    self.assert_carries_on(words, new, output)

    def test_a_full_disk_leaves_a_folder_of_files_that_belong_together(self):
        self.on_a_small_disk(["true"], self.pages())
        for free, words in ((4, ("workload", "b", "-o", "queries", "--shape", "star", "--per-shape", 3)),
                            (8, ("connectivity", "export", "a", "b", "-o", "tables"))):
            with self.subTest(words[0]):
                self.reset()
                old = self.content()
                self.assertEqual(self.on_a_small_disk([LODGRAPH, *words], self.pages() + free).returncode, 1)
                self.assert_same(self.content(), old)

    def at_once(self, *commands):
        """The exit status and the messages of each."""
        self.reset()
        processes = []
        for words in commands:
            processes.append(self.begin(words))
            time.sleep(self.random.random() / 100)
        messages = [process.communicate()[1].decode() for process in processes]
        return [(process.returncode, message) for process, message in zip(processes, messages)]

    def test_a_command_twice_at_once_does_what_it_does_once(self):
        for name, words in self.writers().items():
            with self.subTest(name):
                _, new, _, _ = self.undisturbed(words)
                ends = sorted(self.at_once(words, words))
                self.assertIn([status for status, _ in ends], [[0, 0], [0, 1]] if name == "catalog remove" else [[0, 0]], ends)
                self.assert_same(self.content(), new)

    def test_a_dataset_may_be_replaced_or_removed_while_it_is_used(self):
        writers = self.writers()
        writers["other prepare"] = ("prepare", "--from-file", "a", self.outside / "b.nt")
        pairs = [("prepare", name) for name in ("other prepare", "analysis", "sample", "query", "connectivity build", "report", "export")]
        for pair in pairs + [("catalog remove", "analysis"), ("catalog remove", "prepare"), ("export", "convert")]:
            with self.subTest(pair):
                commands = [writers[name] for name in pair]
                in_turn = []
                for order in (commands, commands[::-1]):
                    self.reset()
                    for words in order:
                        self.lodgraph(*words, status=None)
                    in_turn.append(self.content())
                for order in (commands, commands[::-1]):
                    for status, messages in self.at_once(*order):
                        self.assertIn(status, (0, 1) if "catalog remove" in pair or "prepared again meanwhile" in messages else (0,), messages)
                        self.assertNotRegex(messages, "damaged|constraint|locked")
                    if "report" in pair:  # which may rightly show the new graph before it is analysed
                        self.assertTrue((self.folder / "report.html").read_text().rstrip().endswith("</html>"))
                        (self.folder / "report.html").unlink()
                    self.assert_old_or_new(*({key: value for key, value in content.items() if key != "report.html" or "report" not in pair} for content in in_turn))
                    self.assert_catalog_knows_the_graph("a")

    def assert_catalog_knows_the_graph(self, name):
        checksum = (self.folder / "dumps" / name / "graph.lodgraph").read_bytes()[240:248][::-1].hex()
        rows = self.rows()
        if any(row[:2] == ("dataset", name) for row in rows):
            self.assertEqual([row[2] for row in rows if row[:2] == ("current", name)], [checksum])
