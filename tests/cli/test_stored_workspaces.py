"""The workspaces in tests/stored, which earlier releases wrote, open whole."""
import json
import shutil

from harness import PROJECT, CommandLineTest
from web import Web

STORED = PROJECT / "tests/stored"
WORKSPACES = sorted(path.parent for path in STORED.glob("*/expected.json"))


class StoredWorkspaceTest(CommandLineTest):
    def open(self, workspace):
        shutil.rmtree(self.folder)
        shutil.copytree(workspace, self.folder)
        return json.loads((workspace / "expected.json").read_text())

    def assert_answers(self, checks):
        """A later release may add columns."""
        for check in checks:
            if "lines" in check:
                self.assertEqual(self.lodgraph(*check["command"], stdin=check.get("input", "")).stdout.splitlines(), check["lines"])
            else:
                found = self.records(*check["command"])
                self.assertEqual(len(found), len(check["records"]), check["command"])
                self.assertEqual([{key: row[key] for key in expected} for row, expected in zip(found, check["records"])], check["records"])

    def test_each_gives_the_answers_that_were_stored_with_it(self):
        for workspace in WORKSPACES:
            with self.subTest(workspace.name):
                self.assert_answers(self.open(workspace))
                self.assertEqual(self.sql("PRAGMA integrity_check") + self.sql("PRAGMA foreign_key_check"), [("ok",)])
                for graph in workspace.glob("dumps/*/graph.lodgraph"):
                    self.assertEqual((self.folder / graph.relative_to(workspace)).read_bytes(), graph.read_bytes())

    def test_each_takes_new_work_and_keeps_its_history(self):
        for workspace in WORKSPACES:
            with self.subTest(workspace.name):
                self.open(workspace)
                old = self.records("catalog", "results", "towns", "--history")
                self.assertEqual(self.records("analysis", "--from-db", "towns", "--without-literals")[0]["m"], 5)
                self.lodgraph("prepare", "--from-file", "towns", "-", stdin="<urn:a> <urn:b> <urn:c> .\n")
                self.lodgraph("analysis", "--from-db", "towns")
                history = self.records("catalog", "results", "towns", "--history")
                self.assertCountEqual([(row["m"], row["current"]) for row in history], [(row["m"], False) for row in old] + [(1, True)])

    def versions(self):
        def contents(pattern):
            return [path.read_bytes() for path in self.folder.glob(pattern)]

        return {("catalog", self.sql("PRAGMA user_version")[0][0]),
                *(("graph", content[8:12]) for content in contents("dumps/*/graph.lodgraph")),
                *(("query index", content.rpartition(b"query index ")[2].split()[0]) for content in contents("dumps/*/query-index.lodgraph")),
                *(("web cache", content.split()[4]) for content in contents("web-cache/*/*.trig"))}

    def test_every_format_that_is_written_now_is_stored(self):
        self.lodgraph("prepare", "--from-file", "x", "-", stdin="<urn:a> <urn:b> <urn:c> .\n")
        self.lodgraph("query", "x", "-", stdin="SELECT * { ?s ?p <urn:c> }")
        self.lodgraph("walk", Web(self).serve("/a", "<urn:a> <urn:b> <urn:c> .\n"), "--web", "--edges", "--delay", 0)
        missing = self.versions()
        self.assertEqual(len(missing), 4)
        for workspace in WORKSPACES:
            self.open(workspace)
            missing -= self.versions()
        self.assertEqual(missing, set(), "see tests/stored/README.md")
