"""A workspace with something of everything in it, the commands that write to it, and what counts as its content."""
import os
import pathlib
import random
import re
import shutil
import sqlite3
import subprocess
import tarfile
import tempfile
import types

from harness import CommandLineTest, generated, triples
from linked_data import typed
from web import Web

TIME = re.compile(rb"20\d\d-\d\d-\d\dT\d\d:\d\d:\d\dZ?")
ROWS = ("SELECT 'dataset', name, folder, title, domain, licence FROM datasets",
        "SELECT 'source', name, origin, url FROM sources JOIN datasets ON dataset = datasets.id",
        "SELECT 'graph', name, checksum, edges, provenance FROM graphs JOIN datasets ON dataset = datasets.id",
        "SELECT 'current', name, checksum FROM graphs JOIN datasets ON dataset = datasets.id WHERE is_current",
        """SELECT 'result', name, checksum, engine, view, measure, value
           FROM results JOIN graphs ON graph = graphs.id JOIN datasets ON dataset = datasets.id""")


def lasting_bytes(path):
    """Without what tells the time."""
    content = path.read_bytes()
    return content.split(b"\n", 2)[2] if "web-cache" in path.parts else TIME.sub(b"", content)


class MishapTest(CommandLineTest):
    """`self.folder` is the workspace, and `reset` puts it back. The inputs lie beside it."""

    statements = 2000

    @classmethod
    def setUpClass(cls):
        cls.outside = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.site = Web(types.SimpleNamespace(addCleanup=cls.addClassCleanup))
        builder = cls()
        builder.folder = cls.outside
        builder.write_inputs()
        builder.folder = cls.outside / "workspace"
        builder.folder.mkdir()
        builder.fill_workspace()
        shutil.copytree(builder.folder, cls.outside / "kept")

    def setUp(self):
        self.random = random.Random(1)
        self.folder = self.outside / "workspace"
        self.reset()
        self.site.serve("/remote.nt", triples(self.statements))
        self.serve_pages("new")

    def write_inputs(self):
        self.write("a.nt", generated("encyclopedia", self.statements))
        self.write("b.nt", generated("encyclopedia", self.statements // 4))
        self.write("new.nt", generated("lexicon", self.statements))
        self.write("all.rq", "SELECT ?s ?p ?o ?q { ?s ?p ?o . ?o ?q ?s } ORDER BY ?s ?p ?o ?q")
        self.write("list.csv", "name,url,title\n" + "".join(f"d{i},{self.site.root}/d{i}.nt,Number {i}\n" for i in range(300)))
        with tarfile.open(self.outside / "dumps.tar", "w") as archive:
            for name in ("a.nt", "b.nt", "new.nt"):
                archive.add(self.outside / name, name)

    def serve_pages(self, text):
        root = self.site.root
        for page in range(7):
            links = "".join(f"<{root}/{page}> <{root}/next> <{root}/{other}> .\n" for other in (2 * page + 1, 2 * page + 2) if other < 7)
            self.site.serve(f"/{page}", typed("application/n-triples", f'{links}<{root}/{page}> <{root}/text> "{text * 500}" .\n'))

    def fill_workspace(self):
        self.serve_pages("old")
        self.lodgraph("catalog", "add", "remote", self.site.serve("/remote.nt", triples(50)))
        self.lodgraph("download", "--from-db", "remote")
        self.lodgraph("prepare", "--from-file", "a", self.outside / "a.nt", "--from-file", "b", self.outside / "b.nt")
        self.lodgraph("sample", "a", "--edges", 0.1, "--as", "part")
        self.lodgraph(*self.writers()["crawl"])
        self.lodgraph("analysis", "--from-db", "a", "b")
        self.lodgraph("workload", "b", "-o", "queries", "--shape", "linear")
        self.lodgraph("connectivity", "export", "a", "b", "--shared-only", "-o", "tables")
        self.lodgraph("report", "b", "--stored-only")
        self.write("out.nt", triples(3))

    def writers(self):
        """Each replaces something that the workspace has, if it can."""
        new = self.outside / "new.nt"
        return {
            "catalog import": ("catalog", "import", self.outside / "list.csv"),
            "catalog add": ("catalog", "add", "a", new, "--title", "long " * 2000),
            "catalog remove": ("catalog", "remove", "a", "b"),
            "download": ("download", "--from-db", "remote", "--refresh"),
            "prepare": ("prepare", "--from-file", "a", new),
            "analysis": ("analysis", "--from-db", "a", "part", "--recompute"),
            "sample": ("sample", "a", "--edges", 0.5, "--as", "part"),
            "first sample": ("sample", "a", "--edges", 0.5, "--as", "half"),
            "query": ("query", "a", self.outside / "all.rq"),
            "workload": ("workload", "a", "-o", "queries", "--shape", "star"),
            "connectivity build": ("connectivity", "build", "a", "b", "--rebuild"),
            "connectivity export": ("connectivity", "export", "a", "part", "-o", "tables"),
            "report": ("report", "a"),
            "export": ("export", "a", "--to", "ntriples", "-o", "out.nt"),
            "convert": ("convert", new, "-o", "out.nt"),
            "unpack": ("unpack", self.outside / "dumps.tar", "-o", "unpacked"),
            "crawl": ("crawl", "site", "--from", self.site.root + "/0", "--refresh", "--delay", 0),
        }

    def reset(self, source="kept"):
        shutil.rmtree(self.folder)
        shutil.copytree(self.outside / source, self.folder)

    def rows(self):
        """Of a copy, so that lodgraph itself meets any journal that was left."""
        with tempfile.TemporaryDirectory() as copy:
            for path in self.folder.glob("lodgraph.db*"):
                shutil.copy(path, copy)
            database = sqlite3.connect(pathlib.Path(copy, "lodgraph.db"))
            try:
                self.assertEqual(database.execute("PRAGMA integrity_check").fetchall(), [("ok",)])
                self.assertEqual(database.execute("PRAGMA foreign_key_check").fetchall(), [])
                return {row: True for query in ROWS for row in database.execute(query)}
            finally:
                database.close()

    def content(self):
        """The rows, and a hash of each file but locks and the connectivity index, which is judged by its answers."""
        names = [os.path.join(folder, name)[len(str(self.folder)) + 1:] for folder, _, files in os.walk(self.folder) for name in files]
        names = [name for name in names if not re.search(r"^lodgraph\.db|^connectivity/|\.lock$", name)]
        return self.rows() | {name: hash(lasting_bytes(self.folder / name)) for name in names}

    def overlap(self):
        return self.lodgraph("connectivity", "lattice", "a", "b", "--of", "triples").stdout

    def assert_same(self, found, expected):
        self.assertEqual([key for key in found.keys() | expected.keys() if found.get(key) != expected.get(key)][:5], [], "these differ")

    def assert_old_or_new(self, old, new):
        """Only a download may leave an unfinished file, to carry on with."""
        found = self.content()
        keys = old.keys() | new.keys() | {key for key in found if "/downloads/" not in key and not str(key).endswith(".partial")}
        self.assertEqual([key for key in keys if found.get(key) not in (old.get(key), new.get(key))][:5], [], "neither old nor new")

    def begin(self, words):
        return self.start(*words, start_new_session=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
