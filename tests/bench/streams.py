"""The two examples of the manual, on streams from streamgen."""
import pathlib
import re
import shlex
import statistics
import subprocess
import threading
import time

from timing import against, median, row, run, table, warm

HERE = pathlib.Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "docs/examples"
ONE_CORE = ["taskset", "--cpu-list", "0"]
PER_STEP = 10_000
PACE = 200_000  # triples a second


class Streams:
    def __init__(self, benchmark):
        self.benchmark, self.work = benchmark, benchmark.work
        self.generator = benchmark.lodgraph.parent / "streamgen"
        self.static = self.work / "deviations.trig"
        people = ["Alice", *(f"p{number}" for number in range(1, 10_000))]
        self.static.write_text("@prefix : <http://example.org/> .\n:bg {\n" + "".join(f":{name} :hasStandardDeviation 1.5 .\n" for name in people) + "}\n")
        for example in "hubs", "gossip":
            (self.work / f"{example}.rspql").write_text((EXAMPLES / f"{example}.rspql").read_text().replace("PT60M", "PT120M"))

    def stream(self, example, syntax, triples, per_step):
        path = self.work / f"{example}-{triples}-{per_step}.{syntax}"
        if not path.exists():
            path.write_bytes(subprocess.run([self.generator, example, syntax, str(triples), str(per_step)], capture_output=True, check=True).stdout)
        warm(path)
        return path

    def command(self, example, source):
        return [self.benchmark.lodgraph, "stream", self.work / f"{example}.rspql", "--input", source, "--format", "csv", "--quiet",
                *(["--static", self.static] if example == "hubs" else [])]

    def rate(self, example, source, triples, cores=ONE_CORE):
        timed = median([run([*cores, *self.command(example, source)]) for _ in range(self.benchmark.rounds)])
        total = timed.output.count("Hub>") if example == "hubs" else sum(int(line.split(",")[1]) for line in timed.output.split()[1:])
        return triples / timed.seconds / 1e6, total

    def compare_rates(self):
        table("Streams on one core, in millions of triples a second", "Example", "Triples a step", "Syntax", "Rate (target)", "With the time triples", "On two cores", "Oxigraph's", "Ratio (target)")
        for example in "hubs", "gossip":
            for per_step, steps in (PER_STEP, 100), (10 * PER_STEP, 30):
                triples = per_step * steps
                sources = {syntax: self.stream(example, syntax, triples, per_step) for syntax in ("trig", "nq")}
                peer = [*ONE_CORE, self.benchmark.python, HERE / "peers/oxigraph_windows.py", example, sources["nq"], self.static]
                seconds, expected = map(float, run(peer, capped=True).output.split()) if per_step == PER_STEP else (None, None)
                for syntax, source in sources.items():
                    rate, total = self.rate(example, source, triples)
                    assert expected in (None, total)
                    beside = (f"{triples / seconds / 1e6:.3f}", against(rate * 1e6 * seconds / triples, 10, "×")) if seconds else ("", "")
                    row(example, f"{per_step:,}", {"trig": "TriG", "nq": "N-Quads"}[syntax], against(rate, 1, ""), f"{rate * (1 + source.read_bytes().count(b'generatedAtTime') / triples):.2f}",
                        f"{self.rate(example, source, triples, [])[0]:.2f}", *beside)

    def delays(self, example):
        """From writing the first event after a close to reading the last byte of its answer."""
        text = self.stream(example, "trig", 300 * PER_STEP, PER_STEP).read_bytes()
        starts = {}
        for found in re.finditer(rb':g\d+ prov:generatedAtTime "(.{15})', text):
            starts.setdefault(found[1], found.start())  # by its ten minutes
        cuts = [0, *list(starts.values())[1:], len(text)]
        process = subprocess.Popen(self.command(example, "-"), stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        sent, answered = [], []

        def listen():
            while chunk := process.stdout.read(1 << 20):
                answered.extend([time.perf_counter()] * chunk.count(b"}" if example == "hubs" else b"Z,"))

        listener = threading.Thread(target=listen)
        listener.start()
        time.sleep(0.5)
        for begin, end in zip(cuts, cuts[1:]):
            sent.append(time.perf_counter())
            for piece in range(20):
                process.stdin.write(text[begin + (end - begin) * piece // 20:begin + (end - begin) * (piece + 1) // 20])
                time.sleep(PER_STEP / PACE / 20)
        process.stdin.close()
        listener.join()
        process.wait()
        return statistics.quantiles([1000 * (answer - close) for close, answer in zip(sent[13:], answered[12:])], n=100)

    def peak(self, example, triples):
        """By GNU time, since a child of this process would start with its size."""
        feed = shlex.join([str(self.generator), example, "trig", str(triples), str(PER_STEP)])
        return int(run(["sh", "-c", f'{feed} | /usr/bin/time -f %M "$@" 2>&1 > /dev/null', "sh", *self.command(example, "-")]).output) * 1024 / 1e6

    def measure_delay_and_memory(self):
        count = 10 * self.benchmark.statements
        table(f"Streams of {PER_STEP:,} triples a step", "Example", "Delay at the 50th percentile", "At the 99th", f"Peak memory over {count // 100:,} triples", f"Over {count:,}")
        for example in "hubs", "gossip":
            percentiles = self.delays(example)
            peaks = [self.peak(example, triples) for triples in (count // 100, count)]
            row(example, f"{percentiles[49]:.1f} ms", f"{percentiles[98]:.1f} ms", *(f"{peak:.0f} MB" for peak in peaks))
