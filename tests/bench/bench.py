#!/usr/bin/env python3
"""Runs lodgraph beside its peers, and prints the ratios and the peak memory as Markdown.

    tests/bench/run [SECTION...]

installs the peers, builds, and calls this. Run it on an idle machine. docs/benchmark.md explains the method.
"""
import argparse
import collections
import csv
import json
import math
import os
import pathlib
import shlex
import shutil
import statistics
import subprocess

from cloud import Cloud
from inputs import SHAPES, Inputs
from odd_shapes import packed_odd_dump, time_odd_shapes, time_real_dumps
from slow_web import time_crawls
from streams import Streams
from timing import against, median, row, run, table, warm, with_disk_peak

HERE = pathlib.Path(__file__).resolve().parent
REAL_DATA = HERE.parents[2] / "shared/data/real"
STUDY = REAL_DATA.parent / "catalogs/study-2017-results.csv"
CORE_STEPS = ("load", "degrees", "parallel_edges", "reciprocity", "pagerank", "diameter")
FURTHER_STEPS = ("load", "weak_components", "simplify", "clustering", "coreness")
DIAMETER_PATIENCE = 40
CORES = len(os.sched_getaffinity(0))


class Benchmark:
    def __init__(self, options):
        self.lodgraph = options.build / "lodgraph"
        self.python = options.peers / "bin/python"
        self.work = options.work
        self.rounds = options.rounds
        self.shapes = options.shapes
        self.statements = options.statements
        self.inputs = Inputs(options.work, options.build / "lodgen")
        self.workspace = options.work / "workspace"

    def ours(self, *words):
        return run([self.lodgraph, *words, "--quiet", "--workspace", self.workspace])

    def prepare(self, source):
        shutil.rmtree(self.workspace, ignore_errors=True)
        warm(source)
        return self.ours("prepare", "--from-file", "x", source)

    def prepare_and_analyse(self, source, rounds):
        pairs = [(self.prepare(source), self.ours("analysis", "--from-file", "x")) for _ in range(rounds)]
        return [median(runs) for runs in zip(*pairs)]

    def duckdb(self, source):
        return ["sh", "-c", '"$@" > /dev/null', "sh", self.python, HERE / "peers/duckdb_prepare.py", source, self.work / "duckdb"]

    def side_by_side(self, label, source, peer_name, peer_command, target, memory_target=None):
        """The two take turns, so that a slow spell of the machine hits both."""
        ours, theirs = [], []
        for _ in range(self.rounds):
            ours.append(self.prepare(source))
            theirs.append(run(peer_command, capped=True))
        us, peer = median(ours), median(theirs)
        row(label, f"{us.seconds:.2f}", peer_name, f"{peer.seconds:.2f}", against(peer.seconds / us.seconds, target, "×"),
            against(us.megabytes, memory_target, " MB", at_least=False), f"{peer.megabytes:.0f} MB")

    @staticmethod
    def prepare_table(title):
        table(title, "Input", "Seconds", "Peer", "Its seconds", "Ratio (target)", "Peak memory", "Its peak")

    def best_peer_steps(self, source, steps):
        """The fastest library at each step, on the edgelist that DuckDB makes of the dump."""
        run(self.duckdb(source), capped=True)
        best = collections.defaultdict(list)
        for library in ("networkit", "graph-tool", "igraph"):
            command = [self.python, HERE / "peers/graph_libraries.py", library, self.work / "duckdb", steps[-1]]
            for line in run(command, capped=True).output.splitlines():
                step, seconds = line.split()
                best[step].append(float(seconds))
        return sum(min(best[step]) for step in steps)

    def large_dumps(self):
        dumps = {shape: self.inputs.dump(shape, self.statements) for shape in SHAPES}
        return dumps | {
            "encyclopedia, sorted by predicate": self.inputs.sorted_by_predicate(dumps["encyclopedia"]),
            "encyclopedia, full of escapes": self.inputs.escaped(dumps["encyclopedia"]),
        }

    def section_prepare(self):
        dumps = self.large_dumps()
        packed = {f"{shape}, gzip": self.inputs.compressed(dumps[shape], "gz") for shape in SHAPES}
        self.prepare_table(f"`prepare`, {self.statements:,} statements")
        for label, source in (dumps | packed).items():
            self.side_by_side(label, source, "DuckDB", self.duckdb(source), 7 if label in packed else 10, 600)

    def section_analysis(self):
        dumps = self.large_dumps()
        table(f"Core `analysis`, {self.statements:,} statements", "Input", "Seconds", "Best peer at each step", "Ratio (target)", "Peak memory")
        for label, source in dumps.items():
            peer = self.best_peer_steps(source, CORE_STEPS)
            _, us = self.prepare_and_analyse(source, self.rounds)
            row(label, f"{us.seconds:.2f}", f"{peer:.2f}", against(peer / us.seconds, 5, "×"), against(us.megabytes, 400, " MB", at_least=False))

    def section_lodcc(self):
        table(f"From dump to measures, {self.statements:,} encyclopedia statements", "Seconds", "lodcc's steps", "Ratio (target)", "Peak memory", "Their peak")
        source = self.inputs.dump("encyclopedia", self.statements)
        rounds = [(self.prepare(source), self.ours("analysis", "--from-db"), run([self.python, HERE / "peers/lodcc_steps.py", source, self.work], capped=True))
                  for _ in range(self.rounds)]
        prepare, analysis, peer = (median(runs) for runs in zip(*rounds))
        values = json.loads(self.ours("run", source, "--like-lodcc", "--features", "degree", "--format", "json").output)
        assert peer.output.split() == [str(values["n"]), str(values["m"])]
        seconds = prepare.seconds + analysis.seconds
        row(f"{seconds:.2f}", f"{peer.seconds:.1f}", against(peer.seconds / seconds, 35, "×"),
            f"{max(prepare.megabytes, analysis.megabytes):.0f} MB", f"{peer.megabytes:.0f} MB")

    def features(self, *names, rounds=None):
        """Of the graph that was prepared last. The output is the measures."""
        runs = [self.ours("analysis", "--from-file", "x", "--recompute", "--format", "json", "--features", *names) for _ in range(rounds or self.rounds)]
        return median(runs), json.loads(runs[-1].output)

    def further_rows(self, label, source):
        """Each peer's answers must equal ours, or the times would mean nothing."""
        self.prepare(source)
        peer = self.best_peer_steps(source, FURTHER_STEPS)
        us, _ = self.features("components", "global_clustering", "local_clustering", "coreness")
        row(label, "components, clustering, cores", f"{us.seconds:.2f}", f"best at each step: {peer:.2f}", against(peer / us.seconds, 3, "×"))

        load, *finished = run([self.python, HERE / "peers/networkit_diameter.py", self.work / "duckdb", DIAMETER_PATIENCE], capped=True).output.split()
        search = float(finished[0]) if finished else DIAMETER_PATIENCE
        over = "" if finished else "over "
        for name in ("undirected_diameter", "distances"):
            us, values = self.features(name)
            assert not finished or values["undirected_diameter"] == int(finished[1])
            row(label, f"`{name}`", f"{us.seconds:.2f}", f"NetworKit: {float(load):.2f} to load, {over}{search:.2f} to search",
                over + against((float(load) + search) / us.seconds, 2, "×"))

        answers = [run([self.python, HERE / "peers/duckdb_rdf.py", self.work / "duckdb"], capped=True).output.split(" ", 1) for _ in range(self.rounds)]
        peer = statistics.median(float(seconds) for seconds, _ in answers)
        us, values = self.features("rdf")
        assert all(math.isclose(values[name], count) for name, count in json.loads(answers[0][1]).items())
        row(label, "`rdf`", f"{us.seconds:.2f}", f"DuckDB: {peer:.2f}", against(peer / us.seconds, 5, "×"))

    def section_further(self):
        table(f"Further features, {self.statements:,} statements", "Input", "Features", "Seconds", "Peer's seconds", "Ratio (target)")
        for label, source in self.shapes_and_wordnet():
            self.further_rows(label, source)

    def shapes_and_wordnet(self):
        for shape in self.shapes:
            yield shape, self.inputs.dump(shape, self.statements)
        if (REAL_DATA / "wordnet30").exists():
            self.ours("convert", REAL_DATA / "wordnet30", "-o", self.work / "wordnet30.nt")
            yield "wordnet30", self.work / "wordnet30.nt"

    def section_workload(self):
        """`workload` is timed on its first run, in which it builds the query index."""
        table(f"Workloads and samples, {self.statements:,} statements", "Input", "`prepare` seconds", "`workload`: instances, seconds",
              "Of `prepare` (target)", "`sample --edges 0.1` seconds", "Of `prepare` (target)")
        for label, source in self.shapes_and_wordnet():
            rounds = [(self.prepare(source), self.ours("workload", "x", "-o", self.workspace / "queries"), self.ours("sample", "x", "--edges", "0.1", "--as", "s"))
                      for _ in range(self.rounds)]
            prepare, workload, sample = (median(runs).seconds for runs in zip(*rounds))
            row(label, f"{prepare:.2f}", f"{len(list(self.workspace.glob('queries/*.rq')))}, {workload:.2f}", against(workload / prepare, 1, "×", at_least=False),
                f"{sample:.2f}", against(sample / prepare, 0.5, "×", at_least=False))

    def section_queries(self):
        table("The generated workload", "Input", "Queries", "Milliseconds, geometric mean", "Oxigraph's", "Ratio (target)", "The lowest ratio")
        for label, source in self.shapes_and_wordnet():
            self.prepare(source)
            self.ours("workload", "x", "-o", self.workspace / "queries")
            files = sorted(self.workspace.glob("queries/*.rq"))
            timed = [json.loads(line) for line in self.ours("query", "x", *(3 * files), "--time", "--format", "json").output.splitlines()]
            ours = [min(one["seconds"] for one in timed[index::len(files)]) for index in range(len(files))]
            answers, theirs = zip(*(map(float, line.split()) for line in run([self.python, HERE / "peers/oxigraph_queries.py", source, *files], capped=True).output.splitlines()))
            assert list(answers) == [one["answers"] for one in timed[:len(files)]]
            us, peer = map(statistics.geometric_mean, (ours, theirs))
            row(label, len(files), f"{1000 * us:.3f}", f"{1000 * peer:.3f}", against(peer / us, 2, "×"), f"{min(b / a for a, b in zip(ours, theirs)):.1f}×")

    def section_features(self):
        listed = [json.loads(line)["feature"] for line in self.ours("measures", "--format", "json").output.splitlines()]
        commands = {f"`{name}`": ("analysis", "--from-db", "--recompute", "--features", name) for name in listed if name}
        commands |= {f"`--to {form}`": ("export", "x", "--to", form, "-o", "/dev/null") for form in ("void", "vertices", "graphml")}
        seconds = collections.defaultdict(list)
        for shape in self.shapes:
            for statements in (self.statements // 10, self.statements):
                self.prepare(self.inputs.dump(shape, statements))
                for label, words in commands.items():
                    first = self.ours(*words)
                    seconds[label].append(median([first] + [self.ours(*words) for _ in range(self.rounds - 1) if first.seconds < 3]).seconds)
        table(f"Seconds for each feature and export at {self.statements:,} statements, and their growth from a tenth of that", "", *self.shapes)
        for label, times in seconds.items():
            row(label, *(f"{large:.2f} ({large / small:.1f}×)" for small, large in zip(times[::2], times[1::2])))

    def section_forms(self):
        plain = self.inputs.dump("encyclopedia", self.statements // 5)
        gzip, bzip2, xz, zstd = (self.inputs.compressed(plain, extension) for extension in ("gz", "bz2", "xz", "zst"))
        turtle, rdfxml, nquads = self.inputs.turtle(plain), self.inputs.rdfxml(plain), self.inputs.nquads(plain)
        discard = ["sh", "-c", '"$@" > /dev/null', "sh"]
        self.prepare_table(f"`prepare`, {self.statements // 5:,} encyclopedia statements in other forms")
        self.side_by_side("gzip", gzip, "DuckDB", self.duckdb(gzip), 7)
        self.side_by_side("bzip2", bzip2, "`lbzip2 -dc`", [*discard, "lbzip2", f"-n{CORES}", "-dc", bzip2], round(1 / 1.2, 3))
        self.side_by_side("xz", xz, "`xz -T0 -dc`", [*discard, "xz", "-T0", "-dc", xz], None)
        self.side_by_side("zstd", zstd, "DuckDB", self.duckdb(zstd), None)
        self.side_by_side("N-Quads", nquads, "`serdi -b`", [*discard, "serdi", "-b", "-i", "nquads", nquads], None)
        self.side_by_side("Turtle", turtle, "`serdi -b`", [*discard, "serdi", "-b", turtle], 2)
        self.side_by_side("RDF/XML", rdfxml, "Oxigraph", [self.python, HERE / "peers/oxigraph_convert.py", rdfxml], 2)
        jsonld = self.inputs.jsonld(plain)
        self.side_by_side("JSON-LD", jsonld, "Oxigraph", [self.python, HERE / "peers/oxigraph_convert.py", jsonld], None)

    def section_real(self):
        table("Published dumps", "Input", "`prepare` seconds", "Cores busy", "`analysis` seconds")
        for name in ("nomisma.tar.xz", "wordnet30", "dbpedia-links.tar.xz"):
            if not (REAL_DATA / name).exists():
                row(name, "skipped: ../shared is absent", "", "")
                continue
            prepare, analysis = self.prepare_and_analyse(REAL_DATA / name, self.rounds)
            row(name, f"{prepare.seconds:.2f}", f"{prepare.cpu_seconds / prepare.seconds:.2f} of {CORES}", f"{analysis.seconds:.2f}")

    def section_small(self):
        table("1,000 statements", "Command", "Milliseconds (target)")
        source = self.inputs.dump("encyclopedia", 1000)
        prepare, analysis = self.prepare_and_analyse(source, 21)
        one_shot = statistics.median(self.ours("run", source).seconds for _ in range(21))
        for name, seconds in (("run", one_shot), ("prepare", prepare.seconds), ("analysis", analysis.seconds)):
            row(f"`{name}`", against(1000 * seconds, 30, "", at_least=False))

    def section_batch(self):
        """The sizes of the study's 280 datasets, a hundred times smaller, as gzip."""
        table("A batch of 280 datasets", "Step", "Seconds", "Cores busy (target)")
        if not STUDY.exists():
            return row("skipped: ../shared is absent", "", "")
        sizes = [max(1, int(dataset["m"]) // 100) for dataset in csv.DictReader(STUDY.read_text().splitlines())]
        shutil.rmtree(self.workspace, ignore_errors=True)
        for number, size in enumerate(sizes):
            dump = self.inputs.packed_dump(SHAPES[number % len(SHAPES)], size, "gz")
            warm(dump)
            self.ours("catalog", "add", f"d{number}", dump)
        steps = {step: self.ours(step, "--from-db") for step in ("prepare", "analysis")}
        for step, timed in steps.items():
            row(f"`{step}`", f"{timed.seconds:.1f}", f"{100 * timed.cpu_seconds / timed.seconds / CORES:.0f}%")
        seconds, cpu_seconds = (sum(getattr(timed, field) for timed in steps.values()) for field in ("seconds", "cpu_seconds"))
        return row(f"Both, {sum(sizes):,} statements", f"{seconds:.1f}", against(100 * cpu_seconds / seconds / CORES, 85, "%"))

    def within(self, budget, source, feed=()):
        """`prepare` and core `analysis`, each with its peak on disk, and what they gave. `feed` is piped in."""
        shutil.rmtree(self.workspace, ignore_errors=True)
        os.sync()
        options = ["--quiet", "--workspace", self.workspace, "--scratch", self.work, *(["--memory", budget] if budget else [])]
        pipe = ["sh", "-c", f'{shlex.join(map(str, feed))} | "$@"', "sh"] if feed else []
        steps = [with_disk_peak(self.work, lambda words=words: run([*words, *options]))
                 for words in ([*pipe, self.lodgraph, "prepare", "--from-file", "x", source], [self.lodgraph, "analysis", "--from-db"])]
        return steps, json.loads(self.ours("catalog", "results", "--format", "json").output)

    def section_budget(self):
        table(f"{10 * self.statements:,} statements under `--memory 1G`, from zstd", "Input", "Step", "Seconds without and with it",
              "Ratio (target)", "Peak memory without and with it (target)", "Peak disk without and with it")
        for shape in self.shapes:
            source = self.inputs.packed_dump(shape, 10 * self.statements, "zst")
            warm(source)
            (ample, expected), (tight, found) = self.within(None, source), self.within("1G", source)
            assert all(found[name] == value for name, value in expected.items() if not name.endswith("_at"))
            for step, (free, free_disk), (bound, bound_disk) in zip(("prepare", "analysis"), ample, tight):
                row(shape, f"`{step}`", f"{free.seconds:.1f}, {bound.seconds:.1f}", against(bound.seconds / free.seconds, 2, "×", at_least=False),
                    f"{free.megabytes:.0f} MB, " + against(bound.megabytes, 1342, " MB", at_least=False), f"{free_disk:.1f}, {bound_disk:.1f} GB")

    def section_billion(self):
        count = 100 * self.statements
        table(f"{count:,} statements piped from `lodgen`, under `--memory 12G`", "Input", "Vertices", "`prepare`: seconds, memory, disk",
              "`analysis`: seconds, memory, disk", "Statements a second, at a hundredth and here", "Ratio (target)")
        for shape in self.shapes:
            small = statistics.median(sum(timed.seconds for timed, _ in self.within("12G", "-", [self.inputs.lodgen, shape, self.statements])[0])
                                      for _ in range(self.rounds))
            steps, values = self.within("12G", "-", [self.inputs.lodgen, shape, count])
            rates = self.statements / small, count / sum(timed.seconds for timed, _ in steps)
            row(shape, f"{values['n']:,}", *(f"{timed.seconds:.0f} s, {timed.megabytes / 1e3:.1f} GB, {disk:.1f} GB" for timed, disk in steps),
                ", ".join(f"{rate / 1e6:.2f} M" for rate in rates), against(rates[0] / rates[1], 2, "×", at_least=False))

    def section_connectivity(self):
        Cloud(self, 10 * self.statements).compare_index()

    def section_lattice(self):
        cloud = Cloud(self, 10 * self.statements)
        cloud.compare_lattices()
        cloud.time_questions()

    def section_odd(self):
        time_odd_shapes(self, self.statements)

    def section_odd_large(self):
        time_odd_shapes(self, 10 * self.statements, packed_odd_dump)

    def section_everything(self):
        if REAL_DATA.exists():
            time_real_dumps(self, sorted(REAL_DATA.iterdir()))

    def section_busy(self):
        table(f"Beside a process that keeps one core busy, {self.statements:,} statements", "Input", "`prepare`: seconds idle and busy", "`analysis`: the same")
        for shape in self.shapes:
            source = self.inputs.dump(shape, self.statements)
            idle = self.prepare_and_analyse(source, self.rounds)
            with subprocess.Popen(["sh", "-c", "while :; do :; done"]) as other:
                try:
                    busy = self.prepare_and_analyse(source, self.rounds)
                finally:
                    other.kill()
            row(shape, *(f"{one.seconds:.2f}, {two.seconds:.2f} ({two.seconds / one.seconds:.1f}×)" for one, two in zip(idle, busy)))

    def section_crawl(self):
        time_crawls(self)

    def section_streams(self):
        Streams(self).compare_rates()

    def section_endless(self):
        Streams(self).measure_delay_and_memory()


def main():
    sections = [name.removeprefix("section_") for name in vars(Benchmark) if name.startswith("section_")]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"of {', '.join(sections)} (default: all)")
    parser.add_argument("--build", type=pathlib.Path, required=True)
    parser.add_argument("--peers", type=pathlib.Path, required=True, help="the environment that has the peers")
    parser.add_argument("--work", type=pathlib.Path, required=True, help="for the dumps, which are kept")
    parser.add_argument("--statements", type=int, default=10_000_000)
    parser.add_argument("--shapes", nargs="*", choices=SHAPES, default=SHAPES, help="for the sections that take each in turn")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.sections) - set(sections):
        parser.error(f"no such section: {', '.join(unknown)}")
    options.work.mkdir(parents=True, exist_ok=True)
    benchmark = Benchmark(options)
    for section in options.sections or sections:
        getattr(benchmark, f"section_{section}")()
    shutil.rmtree(benchmark.workspace, ignore_errors=True)


if __name__ == "__main__":
    main()
