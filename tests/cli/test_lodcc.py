"""What lodcc's users bring: its command lines and its files."""
import csv
import ctypes
import gzip
import shutil
import struct

from harness import SHARED, CommandLineTest, needs_shared, triples
from web import Web

DUMP = triples(3) + '<http://e.org/o0> <http://e.org/q> "é"@fr .\n<http://e.org/o0> <http://e.org/p> <http://e.org/s0> .\n' + triples(1)


def xxh64(text):
    library = ctypes.CDLL("libxxhash.so.0")
    library.XXH64.restype = ctypes.c_uint64
    return f"{library.XXH64(text.encode(), ctypes.c_size_t(len(text.encode())), ctypes.c_uint64(0)):016x}"


def hashed_edges(dump):
    return [(xxh64(s), xxh64(o), xxh64(p)) for s, p, o, _ in map(str.split, dump.splitlines())]


def edgelist_of(dump):
    return "".join(" ".join(edge) + "\n" for edge in hashed_edges(dump))


def graph_tool_file_of(dump):
    def string(text):
        return struct.pack("<Q", len(text)) + text.encode()

    edges = hashed_edges(dump)
    names = list(dict.fromkeys(name for edge in edges for name in edge[:2]))
    lists = [[edge for edge in edges if edge[0] == name] for name in names]
    return gzip.compress(
        "⛾ gt\1\0".encode() + string("a comment") + struct.pack("<?Q", True, len(names))
        + b"".join(struct.pack("<Q", len(out)) + bytes(names.index(edge[1]) for edge in out) for out in lists)
        + struct.pack("<QB", 2, 1) + string("name") + b"\6" + b"".join(map(string, names))
        + b"\2" + string("c0") + b"\6" + b"".join(string(edge[2]) for out in lists for edge in out))


class LodccTest(CommandLineTest):
    def test_its_command_lines_work(self):
        self.write("dumps/core/data.gz", gzip.compress(DUMP.encode()))
        self.lodgraph("prepare", "--from-file", "core", "data.gz", "ntriples", "--overwrite-dl", "--overwrite-nt", "--rm-original",
                      "--log-info", "--log-file", "--threads", 3)
        self.assertIn("dumps/core/data.gz", self.files())
        self.assertRegex((self.folder / "lodgraph.log").read_text(), r"^\S+Z core: prepared")
        self.lodgraph("prepare", "-fdb", "core", "-dnt", "-pt", 2, "-ld")
        for words in (("--from-file", "core", "--threads", 2, "--threads-openmp", 8, "--features", "diameter", "--print-stats"),
                      ("--from-db", "core", "--openmp-disabled", "--log-debug", "-lp")):
            self.assertRegex(self.lodgraph("analysis", *words).stdout, r"pseudo_diameter +1\n")

    def test_rm_original_removes_downloads_once_the_graph_is_safe(self):
        web = Web(self)
        self.lodgraph("catalog", "add", "x", web.serve("/a.nt", DUMP + "junk\n"))
        self.lodgraph("prepare", "--from-db", "--rm-original", "--strict", status=1)
        self.assertEqual(len(list(self.folder.rglob("a.nt"))), 1)
        self.lodgraph("prepare", "--from-db", "--rm-original")
        self.assertEqual(list(self.folder.rglob("a.nt")), [])
        for step in ("download", "prepare"):
            self.lodgraph(step, "--from-db")
        self.assertEqual(web.paths(), ["/a.nt"])
        self.assertIn("6 edges", self.lodgraph("prepare", "--from-db", "--keep-duplicates").stderr)

    def test_keep_edgelists_writes_its_format_and_spares_its_file(self):
        for dump in (triples(1), DUMP):
            self.lodgraph("prepare", "--from-file", "x", self.write("a.nt", dump), "--keep-edgelists")
            self.assertEqual((self.folder / "dumps/x/data.edgelist.csv").read_text(), edgelist_of(dump))
        self.write("a.nt", triples(5))
        self.lodgraph("prepare", "--from-db")
        self.lodgraph("prepare", "--from-db", "--keep-edgelists")
        self.assertEqual((self.folder / "dumps/x/data.edgelist.csv").read_text(), edgelist_of(triples(5)))
        self.write("dumps/x/data.edgelist.csv", "lodcc's")
        self.assertIn("stays as it is", self.lodgraph("prepare", "--from-file", "x", "a.nt", "--keep-edgelists").stderr)
        self.assertEqual((self.folder / "dumps/x/data.edgelist.csv").read_text(), "lodcc's")

    def test_analysis_reads_its_files_and_leaves_them(self):
        expected = self.measure(self.write("a.nt", DUMP), "--like-lodcc")
        expected = {name: xxh64(value) if name.endswith("_vertex") else value for name, value in expected.items()}
        for name, file, content in (("list", "data.edgelist.csv", edgelist_of(DUMP).encode()), ("gt", "data.graph.gt.gz", graph_tool_file_of(DUMP))):
            path = self.folder / self.write(f"dumps/{name}/{file}", content)
            self.assertEqual(self.records("analysis", "--from-file", name), [expected | {"name": name}])
            self.assertIn("up to date", self.lodgraph("analysis", "--from-file", name).stderr)
            self.assertEqual(path.read_bytes(), content)
            path.write_bytes(content[:-9])
            self.assertRegex(self.lodgraph("analysis", "--from-file", name, status=1).stderr, f"{file}(:6: expected|: the file is cut short)")


@needs_shared
class SharedLodccTest(CommandLineTest):
    def test_the_numbers_are_those_that_lodcc_printed(self):
        (printed,) = csv.DictReader((SHARED / "lodcc/printed-by-lodcc.csv").read_text().splitlines(), skipinitialspace=True)
        expected = {name: value if name.endswith("_vertex") else float(value) for name, value in printed.items() if not name.startswith("path")}
        del expected["pseudo_diameter_trg_vertex"]  # nine are tied, and lodcc takes the last that its search meets
        for name, file in (("list", "data.edgelist.csv"), ("gt", "data.graph.gt.gz")):
            (self.folder / "dumps" / name).mkdir(parents=True)
            shutil.copy(SHARED / "lodcc" / file, self.folder / "dumps" / name)
            (found,) = self.records("analysis", "--from-file", name)
            self.assert_measures(found, {name: value for name, value in expected.items() if not name.startswith("gini")})
            for gini in ("gini_coefficient", "gini_coefficient_in_degree", "gini_coefficient_out_degree"):
                self.assertAlmostEqual(found[gini], expected[gini], delta=1e-7)  # lodcc's are that far from exact

    def test_our_edgelist_is_lodccs(self):
        self.lodgraph("prepare", "--from-file", "x", SHARED / "real/physh/physh.nt.gz", "--keep-edgelists")
        ours = (self.folder / "dumps/x/data.edgelist.csv").read_text()
        self.assertEqual(ours.count("\n"), 23590)
        self.assertTrue((SHARED / "lodcc/data.edgelist.csv").read_text().startswith(ours))
