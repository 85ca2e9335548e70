"""The benchmark of `connectivity`, on a cloud of generated datasets."""
import collections
import json
import math
import pathlib
import shutil
import subprocess

from timing import against, median, row, run, table

PEERS = pathlib.Path(__file__).resolve().parent / "peers"
DATASETS = 400
LATTICES = (("entities", 1000, 2, 5), ("entities", 10, 2, 3), ("triples", 1000, 2, 5), ("literals", 1000, 2, 4), ("literals", 5000, 2, 5),
            ("properties", 10, 2, 3))


class Cloud:
    """The kth largest dataset has a kth of the size of the largest."""

    def __init__(self, benchmark, statements):
        self.benchmark, self.statements = benchmark, statements
        self.folder = benchmark.work / f"cloud-{statements}"
        if (self.folder / "done").exists():
            return
        shares = [1 / rank for rank in range(1, DATASETS + 1)]
        dumps = [benchmark.inputs.packed_dump("member", round(statements * share / sum(shares)), "zst", seed) for seed, share in enumerate(shares)]
        self.ours("prepare", *(word for number, dump in enumerate(dumps) for word in ("--from-file", f"d{number}", dump)))
        run([benchmark.python, PEERS / "duckdb_connectivity.py", self.folder / "tables", *dumps], capped=True)
        (self.folder / "done").touch()

    def ours(self, *words):
        return run([self.benchmark.lodgraph, *words, "--quiet", "--workspace", self.folder])

    def timed(self, *words):
        return median([self.ours("connectivity", *words) for _ in range(self.benchmark.rounds)])

    def build(self, *words):
        shutil.rmtree(self.folder / "connectivity", ignore_errors=True)
        return self.ours("connectivity", "build", *words)

    def export_counts(self):
        """Returns their path, and their sums as the peer prints them."""
        self.ours("connectivity", "export", "--table", "direct-counts", "-o", self.folder)
        sums = collections.defaultdict(lambda: [0, 0, 0])
        with open(self.folder / "direct-counts.tsv") as lines:
            for kind, count, datasets in (line.split("\t") for line in list(lines)[1:]):
                sums[kind] = [sum(pair) for pair in zip(sums[kind], (1, int(count), int(count) * len(datasets.split())))]
        return self.folder / "direct-counts.tsv", sums

    def compare_index(self):
        table(f"The connectivity index of {DATASETS} datasets with {self.statements:,} statements", "", "Seconds", "Peak memory", "Ratio (target)")
        peer = run([self.benchmark.python, PEERS / "duckdb_connectivity.py", self.folder / "tables"])
        seconds, sums = peer.output.split(" ", 1)
        row("DuckDB", seconds, f"{peer.megabytes:.0f} MB", "")
        for words in ((), ("--memory", "256M")):
            us = median([self.build(*words) for _ in range(self.benchmark.rounds)])
            row(f"`{' '.join(('build', *words))}`", f"{us.seconds:.2f}", f"{us.megabytes:.0f} MB", against(float(seconds) / us.seconds, 5, "×"))
        # DuckDB's hash gives two pairs among the 18.5 million literals the same value.
        ours = self.export_counts()[1]
        assert all(math.isclose(*pair, rel_tol=1e-6) for kind, theirs in json.loads(sums).items() for pair in zip(ours[kind], theirs))

    def compare_lattices(self):
        table("Its lattices", "`--of`", "`--min-common`", "Levels", "Rows", "Seconds", "pyfim's, to list and only to count", "Ratio (target)")
        counts, _ = self.export_counts()
        for kind, min_common, low, high in LATTICES:
            words = ("lattice", "--of", kind, "--min-common", min_common, "--min-level", low, "--max-level", high, "--format", "csv", "-o")
            us = self.timed(*words, "/dev/null")
            self.ours("connectivity", *words, self.folder / "lattice.csv")
            rows = int(subprocess.check_output(["wc", "-l", self.folder / "lattice.csv"]).split()[0]) - 1
            miners = [line.split() for line in run([self.benchmark.python.parents[1] / "envs/fim/bin/python", PEERS / "pyfim_lattice.py", counts, kind, min_common, low, high], capped=True).output.splitlines()]
            assert all(int(found) == rows for *_, found in miners)
            listing, counting = (min(float(miner[column]) for miner in miners) for column in (0, 1))
            row(kind, min_common, f"{low} to {high}", f"{rows:,}", f"{us.seconds:.2f}", f"{listing:.2f}, {counting:.2f}", against(listing / us.seconds, 2, "×"))

    def time_questions(self):
        table("Its other commands", "Command", "Seconds")
        for words in ("lattice --top 10 --max-level 5", "discover d20", "discover d20 --by overlap", "discover d20 --by coverage", "groups",
                      "lookup http://d399.example.org/id/anbel", "lookup http://hub.example.org/thing/anbel"):
            row(f"`{words}`", f"{self.timed(*words.split()).seconds:.2f}")
