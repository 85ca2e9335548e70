"""Drives the real binary in a folder of its own."""
import json
import math
import os
import pathlib
import sqlite3
import subprocess
import tempfile
import unittest

from packing import as_bytes

PROJECT = pathlib.Path(__file__).resolve().parents[2]
BUILD = pathlib.Path(os.environ.get("LODGRAPH_BUILD", PROJECT / "build")).resolve()
LODGRAPH = str(BUILD / "lodgraph")
DEBIANS_PYTHON = "/usr/bin/python3"  # which has the libraries of packages.txt
SHARED = pathlib.Path(os.environ.get("LODGRAPH_SHARED", PROJECT.parent / "shared/data"))
needs_shared = unittest.skipUnless(SHARED.is_dir(), "../shared is absent")

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"


def triples(count, start=0):
    return "".join(f"<http://e.org/s{i}> <http://e.org/p> <http://e.org/o{i}> .\n" for i in range(start, start + count))


def rdfxml(body, prolog=""):
    return f'{prolog}<rdf:RDF xmlns:rdf="{RDF}" xmlns:e="http://e.org/">\n{body}\n</rdf:RDF>\n'


def generated(shape, statements):
    return subprocess.run([BUILD / "lodgen", shape, str(statements)], capture_output=True, check=True).stdout


class CommandLineTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content))
        return name

    def files(self):
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*") if not path.is_dir())

    def tool(self, command):
        subprocess.run(command, shell=True, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self, *words, **options):
        process = subprocess.Popen([LODGRAPH, *map(str, words)], cwd=self.folder, **options)
        self.addCleanup(lambda: (process.kill(), process.__exit__(None, None, None)))
        return process

    def lodgraph(self, *words, status=0, stdin=b"", later_by=None, **options):
        clock = ["faketime", "--exclude-monotonic", "-f", later_by] if later_by else []
        done = subprocess.run([*clock, LODGRAPH, *map(str, words)], cwd=self.folder, input=as_bytes(stdin), capture_output=True,
                              timeout=600, **options)
        done.stdout, done.stderr = done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
        self.assertNotIn("Sanitizer", done.stderr)
        if status is not None:
            self.assertEqual(done.returncode, status, f"{words}: {done.stderr}")
        return done

    def records(self, *words, **options):
        return [json.loads(line) for line in self.lodgraph(*words, "--format", "json", **options).stdout.split("\n") if line]

    def measure(self, source, *words, **options):
        (record,) = self.records("run", source, *words, **options)
        return record

    def converted(self, source, *words, **options):
        return self.lodgraph("convert", source, *words, **options).stdout

    def sql(self, query, *parameters, workspace="."):
        database = sqlite3.connect(self.folder / workspace / "lodgraph.db", timeout=60)
        try:
            with database:
                return database.execute(query, parameters).fetchall()
        finally:
            database.close()

    def assert_counts(self, source, *words, **expected):
        record = self.measure(source, *words)
        self.assertEqual({name: record[name] for name in expected}, expected, source)

    def assert_fails(self, source, *phrases, words=()):
        done = self.lodgraph("run", source, *words, status=1)
        self.assertEqual(done.stdout, "")
        for phrase in phrases:
            self.assertIn(phrase, done.stderr)

    def assert_measures(self, found, expected):
        for name, value in expected.items():
            if isinstance(value, float) and found[name] is not None:
                tolerance = 1e-5 if name == "max_pagerank" else 1e-9
                self.assertTrue(math.isclose(found[name], value, rel_tol=tolerance, abs_tol=1e-15), (name, found[name], value))
            else:
                self.assertEqual(found[name], value, name)
