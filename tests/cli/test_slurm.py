"""--slurm and `collect`, against a real Slurm."""
import pathlib
import re
import subprocess

from cluster import ARRAY_LIMIT, slurm, start_cluster
from harness import BUILD, CommandLineTest, generated, triples
from web import Reply, Web, wait_until

setUpModule = start_cluster
HOLD = "--sbatch-option=--hold"


def submitted(done):
    """The number of tasks of each array, by its id."""
    return {job: int(count) for count, job in re.findall(r"submitted (\d+) tasks? as Slurm's job (\d+)", done.stderr)}


class SlurmTest(CommandLineTest):
    def causes(self, workspace="."):
        return dict(self.sql("SELECT name, cause FROM steps JOIN datasets ON id = dataset WHERE status = 'failed'", workspace=workspace))

    def test_the_results_equal_a_local_runs_and_a_rerun_submits_what_is_missing(self):
        web = Web(self)
        sources = {shape: web.serve(f"/{shape}.nt", generated(shape, 3000)) for shape in ("cube", "lexicon", "encyclopedia")}
        sources |= {"local": self.write("local.nt", triples(5)), "late": web.root + "/late.nt"}
        odd = "it's $(a) 100%a"
        for workspace in (odd, "here"):
            for name, source in sources.items():
                self.lodgraph("catalog", "add", name, source, "--workspace", workspace)

        def on_cluster(*words, status=0):
            return submitted(self.lodgraph(*words, "--from-db", "--slurm", "--workspace", odd, status=status))

        self.assertEqual(list(on_cluster("download", status=1).values()), [ARRAY_LIMIT, 1])
        self.assertEqual(self.causes(odd), {"late": "dead link"})
        web.serve("/late.nt", triples(7))
        self.assertEqual(list(on_cluster("download").values()), [1])
        self.assertEqual(sum(on_cluster("prepare").values()), 5)
        self.assertEqual(sum(on_cluster("analysis", "--features", "all").values()), 5)
        for step in ("download", "prepare", "analysis"):
            self.assertEqual(on_cluster(step), {})

        self.lodgraph("prepare", "--from-db", "--workspace", "here")
        local = self.records("analysis", "--from-db", "--features", "all", "--workspace", "here")
        self.assertEqual(self.records("analysis", "--from-db", "--features", "all", "--workspace", odd, "--slurm"), local)
        for name in sources:
            self.assertEqual(*((self.folder / workspace / "dumps" / name / "graph.lodgraph").read_bytes() for workspace in (odd, "here")))

    def test_results_are_collected_later_and_no_task_opens_the_catalog(self):
        self.write("a.nt", triples(3))
        words = ("prepare", "--from-file", "a", "a.nt", "--from-file", "b", "a.nt", "--from-file", "bad", self.write("bad.nt", "<html>"), "--slurm", "--no-wait")
        (job,) = submitted(self.lodgraph(*words, HOLD, "--sbatch-option=--comment=$(one word)"))
        self.assertEqual(slurm("squeue", "-h", "-j", job, "-o", "%k|%c|%m|%j"), "$(one word)|1|320M|lodgraph-prepare\n")
        self.assertEqual(self.lodgraph(*words).stderr.count("is in Slurm already"), 3)
        self.assertIn("has other work on it", self.lodgraph(*words, "--like-lodcc", status=1).stderr)
        self.assertIn("3 tasks still in Slurm", self.lodgraph("collect", "--no-wait").stderr)

        catalog = (self.folder / "lodgraph.db").rename(self.folder / "away")
        slurm("scancel", f"{job}_1")
        slurm("scontrol", "release", job)
        wait_until(lambda: not slurm("squeue", "-h", "-j", job))
        self.assertNotIn("lodgraph.db", self.files())
        catalog.rename(self.folder / "lodgraph.db")

        self.assertIn("1 task done, 2 failed", self.lodgraph("collect", status=1).stderr)
        self.assertEqual(self.causes(), {"b": "cancelled", "bad": "not RDF"})
        self.assertEqual(self.records("analysis", "--from-db")[0]["m"], 3)
        self.assertIn("no task is left", self.lodgraph("collect").stderr)

    def test_tasks_that_are_cancelled_or_time_out_while_they_run(self):
        web = Web(self)
        for name in ("cancelled", "slow"):
            self.lodgraph("catalog", "add", name, web.serve(f"/{name}.nt", Reply(triples(100), stall_after=50)))
        waiting = self.start("download", "--from-db", "cancelled", "--slurm", stderr=subprocess.PIPE, text=True)
        job = re.search(r"job (\d+)", waiting.stderr.readline())[1]
        wait_until(web.paths)
        slurm("scancel", job)
        self.assertEqual(waiting.wait(), 1)
        self.lodgraph("download", "--from-db", "slow", "--slurm", "--timeout", "0.3", status=1)
        self.assertEqual(self.causes(), {"cancelled": "cancelled", "slow": "timeout"})

    def test_a_task_that_slurm_has_forgotten_is_judged_by_its_log(self):
        (job,) = submitted(self.lodgraph("prepare", "--from-file", "a", self.write("a.nt", triples(1)), "--slurm", "--no-wait", HOLD))
        slurm("scancel", job)
        (array,) = (path.parent for path in pathlib.Path(self.folder).glob("slurm/*/id"))
        (array / "id").write_text("999999")
        (array / "0.log").write_text("slurmstepd: error: *** JOB 999999 ON localhost CANCELLED AT 2027-01-01T00:00:00 DUE TO TIME LIMIT ***\n")
        self.assertIn(f"reached its time limit; --sbatch-option=--time=... sets it; its log is {array}/0.log", self.lodgraph("collect", status=1).stderr)
        self.assertEqual(self.causes(), {"a": "timeout"})

    def test_a_task_is_sized_to_its_dataset_and_to_the_nodes(self):
        for name, size in (("medium", 1 << 30), ("huge", 1 << 36)):
            with open(self.folder / f"{name}.nt", "wb") as sparse:
                sparse.truncate(size)
        jobs = submitted(self.lodgraph("prepare", "--from-file", "huge", "huge.nt", "--from-file", "medium", "medium.nt", "--slurm", "--no-wait", HOLD))
        sizes = [slurm("squeue", "-h", "-j", job, "-o", "%c %m") for job in jobs]
        slurm("scancel", *jobs)
        self.assertEqual(sizes, ["8 4000M\n", "2 1280M\n"])

    def test_a_connectivity_index_is_built_by_a_chain_of_arrays(self):
        for seed in range(4):
            self.tool(f"'{BUILD}/lodgen' member 5000 {seed} > {seed}.nt")
            self.lodgraph("prepare", "--from-file", f"d{seed}", f"{seed}.nt")
        jobs = submitted(self.lodgraph("connectivity", "build", "--slurm", "--no-wait", HOLD))
        self.assertEqual(list(jobs.values()), [2, 2, 1, 2, 2, 1])
        slurm("scancel", f"{list(jobs)[3]}_1")
        slurm("scontrol", "release", *jobs)
        self.assertIn("6 tasks done, 4 failed", self.lodgraph("collect", status=1).stderr)
        self.assertEqual(list(submitted(self.lodgraph("connectivity", "export", "--slurm", "-o", "there")).values()), [1, 2, 1])
        self.lodgraph("connectivity", "export", "--rebuild", "-o", "here")
        self.tool("diff -r here there")

    def test_what_cannot_be_submitted_is_said(self):
        words = ("prepare", "--from-file", "a", self.write("a.nt", triples(1)), "--slurm")
        self.assertIn("no partition 'none'", self.lodgraph(*words, "--sbatch-option=--partition=none", status=1).stderr)
        self.assertIn("not submitted: sbatch failed", self.lodgraph(*words, "--sbatch-option=--nonsense", status=1).stderr)
        self.assertIn("cannot run scontrol", self.lodgraph(*words, status=1, env={"PATH": "/nowhere"}).stderr)
        self.assertIn("pipe", self.lodgraph("prepare", "--from-file", "a", "-", "--slurm", status=2).stderr)
        self.assertEqual([name for name in self.files() if name.startswith("slurm")], ["slurm/.lock"])
