"""Every command on graphs that nothing was tuned for: odd shapes, a tiny one, and published dumps."""
import json
import shutil
import statistics
import subprocess
import time

from timing import row, table, warm

PATIENCE = 300  # seconds
# Each is the body of a loop in awk over i, with n statements in all and k a tenth of that.
PROGRAMS = {
    "long IRIs": 'if (i < k) t(long "/s" int(i / 5), "p" i % 7, "<" e long "/s" int(rand() * k / 5) ">")',
    "one hub": 'i % 2 ? t("hub", "p" i % 7, v("o" i)) : t("s" i, "p" i % 7, v("hub"))',
    "one path": 't("n" int(i / 10), "p" i % 10, i % 10 ? "\\"" i "\\"" : v("n" (i / 10 + 1)))',
    "many predicates": 't("s" int(i / 10), "p" int(rand() * k), v("s" int(rand() * k)))',
    "many components": 't("c" int(i / 10) "-" int(rand() * 6), "p" i % 10, v("c" int(i / 10) "-" int(rand() * 6)))',
    "long literals": 'if (i < k) t("s" int(i / 3), "p" i % 3, "\\"" i text[i % 3] "\\"@" tag[i % 3])',
}
PRELUDE = """
function v(name) { return "<" e name ">" }
function t(subject, predicate, object) { print v(subject), v(predicate), object, "." }
BEGIN {
    srand(1); CONVFMT = "%d"; k = n / 10; e = "http://example.org/"; tag[0] = "ru"; tag[1] = "ja"; tag[2] = "ar"
    for (j = 0; j < 50; j++) { long = long "a-folder/and-another"; text[0] = text[0] " Связанные данные"; text[1] = text[1] "リンクされたデータ"; text[2] = text[2] " البيانات المترابطة" }
"""
QUERY = "SELECT ?p (COUNT(*) AS ?n) { ?s ?p ?o } GROUP BY ?p"


def odd_program(shape):
    return f"{PRELUDE} for (i = 0; i < n; i++) {PROGRAMS[shape]} }}"


def odd_dump(inputs, shape, statements):
    if shape == "shuffled":
        return inputs.piped(f"shuffled-{statements}.nt", 'shuf --random-source="$1" "$1"', inputs.dump("encyclopedia", statements))
    return inputs.piped(f"{shape.replace(' ', '-')}-{statements}.nt", 'awk -v "n=$1" "$2"', statements, odd_program(shape))


def packed_odd_dump(inputs, shape, statements):
    """For a size at which the plain dump fits neither the disk nor `shuf`, which gets a tenth at a time."""
    name = f"{shape.replace(' ', '-')}-{statements}.nt.zst"
    if shape == "shuffled":
        command = 'zstd -dc "$1" | split -l "$2" --filter="shuf --random-source=\\"$1\\"" | zstd -q -1'
        return inputs.piped(name, command, inputs.packed_dump("encyclopedia", statements, "zst"), statements // 10)
    return inputs.piped(name, 'awk -v "n=$1" "$2" | zstd -q -1', statements, odd_program(shape))


def first_statement(benchmark, source):
    """The subject and predicate of the first whose subject is an IRI."""
    with subprocess.Popen([benchmark.lodgraph, "convert", "--quiet", source], stdout=subprocess.PIPE, text=True) as process:
        return next(line for line in process.stdout if line.startswith("<")).split()[:2]


def all_commands(benchmark, source, fills_disk):
    features = [json.loads(line)["feature"] for line in benchmark.ours("measures", "--format", "json").output.splitlines()]
    further = features[features.index("components"):]
    (benchmark.work / "count.rq").write_text(QUERY)
    subject, predicate = first_statement(benchmark, source)
    out, discard = benchmark.workspace / "out", ("-o", "/dev/null")
    whole_export = {"`connectivity export`": ("connectivity", "export", "-o", benchmark.workspace / "tables")}
    return {"`prepare`": ("prepare", "--from-file", "x", source), "`analysis`": ("analysis", "--from-db"),
            **{f"`{name}`": ("analysis", "--from-db", "--recompute", "--features", name) for name in dict.fromkeys(further) if name not in ("plots", "local_clustering")},
            "`report`": ("report", "-o", out), "`convert`": ("convert", source, *discard),
            **{f"`--to {form}`": ("export", "x", "--to", form, *discard) for form in ("ntriples", "edgelist", "graphml", "void", "vertices")},
            "`connectivity build`": ("connectivity", "build"), "`connectivity lookup`": ("connectivity", "lookup", subject, *discard),
            "`unpack`": ("unpack", source, "-o", benchmark.workspace / "files"), **(whole_export if fills_disk else {}),
            "`--table entity-triples`": ("connectivity", "export", "--table", "entity-triples"),
            "`query`": ("query", "x", benchmark.work / "count.rq", *discard),
            "`walk`": ("walk", subject, "--dataset", "x", "--path", f"({predicate}|^{predicate})+", *discard),
            "`workload`": ("workload", "x", "-o", benchmark.workspace / "queries"),
            **{f"`sample --{method}`": ("sample", "x", "--as", "s", f"--{method}", 0.1) for method in ("edges", "vertices", "subjects", "walk", "forest-fire")}}


def seconds_of_all(benchmark, source, fills_disk=True):
    """None for what is stopped. A graph may have no instance of any query, and a sample no edge."""
    shutil.rmtree(benchmark.workspace, ignore_errors=True)
    warm(source)
    seconds = {}
    for label, words in all_commands(benchmark, source, fills_disk).items():
        started = time.perf_counter()
        done = subprocess.run([*map(str, (benchmark.lodgraph, *words, "--workspace", benchmark.workspace, "--timeout", PATIENCE))],
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        seconds[label] = time.perf_counter() - started
        for output in "files", "tables":
            shutil.rmtree(benchmark.workspace / output, ignore_errors=True)
        may_find_nothing = label in ("`workload`", "`sample --vertices`", "`sample --subjects`")
        assert done.returncode == 0 or seconds[label] > PATIENCE or (may_find_nothing and done.returncode == 1), (source, words, done.stderr)
        if seconds[label] > PATIENCE:
            seconds[label] = None
    return seconds


def time_odd_shapes(benchmark, statements, dump=odd_dump):
    shapes = ["shuffled", *PROGRAMS]
    times = [seconds_of_all(benchmark, dump(benchmark.inputs, shape, statements), fills_disk=dump is odd_dump) for shape in shapes]
    table(f"Seconds on odd shapes of {statements:,} statements", "", *shapes)
    for label in times[0]:
        row(label, *(f"{own[label]:.2f}" if own[label] else f"over {PATIENCE}" for own in times))


def time_real_dumps(benchmark, sources):
    rounds = [seconds_of_all(benchmark, benchmark.inputs.dump("encyclopedia", 1000)) for _ in range(benchmark.rounds)]
    tiny = {label: statistics.median(own[label] for own in rounds) for label in rounds[0]}
    times = {source.name: seconds_of_all(benchmark, source) for source in sources}
    table(f"Seconds on 1,000 statements, and on {len(times)} published dumps", "", "1,000 statements", "The median dump", "The slowest")
    for label, seconds in tiny.items():
        ranked = sorted((own[label] or PATIENCE, name) for name, own in times.items())
        row(label, f"{seconds:.3f}", f"{ranked[len(ranked) // 2][0]:.2f}", "{:.2f} ({})".format(*ranked[-1]))
