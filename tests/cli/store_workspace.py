"""Writes tests/stored/VERSION with the binary of LODGRAPH_BUILD, and records its answers."""
import json
import shutil

from harness import PROJECT
from linked_data import LinkedDataTest, typed

E = "http://example.org/"
TOWNS = f"""@prefix : <{E}> .
:athens :in :greece ; :name "Athens"@en, "Αθήνα"@el ; :near :piraeus .
:piraeus :in :greece ; :near :athens ; :people "163688"^^:count .
:greece :flag [ :name "blue\\nand white" ] .
"""
PORTS = f'<{E}piraeus> <{E}in> <{E}greece> .\n<{E}piraeus> <{E}name> "Piraeus" .\n<{E}volos> <{E}in> <{E}greece> .\n'
QUERY = f"SELECT ?town ?other {{ ?town <{E}in> <{E}greece> . ?other <{E}near> ?town }} ORDER BY ?town"


class Store(LinkedDataTest):
    def lines(self, *words, stdin=""):
        return {"command": words, "input": stdin, "lines": self.lodgraph(*words, stdin=stdin).stdout.splitlines()}

    def rows(self, *words):
        return {"command": words, "records": [{key: value for key, value in row.items() if value is not None} for row in self.records(*words)]}

    def runTest(self):
        web = self.web(address="127.0.0.1")
        self.lodgraph("catalog", "add", "ports", web.serve("/ports.nt", PORTS), "--title", "Ports", "--domain", "geography")
        self.lodgraph("prepare", "--from-db", "ports")
        for dump in (PORTS, TOWNS):
            self.lodgraph("prepare", "--from-file", "towns", "-", stdin=dump)
            self.lodgraph("analysis", "--from-db", "--skip-features", "plots")
        checks = [self.rows("catalog", "list"), self.rows("catalog", "results", "--history"),
                  self.lines("export", "towns", "--to", "ntriples"), self.lines("export", "ports", "--to", "ntriples"),
                  self.lines("query", "towns", "-", "--format", "csv", stdin=QUERY),
                  self.rows("connectivity", "lattice", "--of", "triples"), self.rows("connectivity", "lookup", E + "piraeus")]
        if "crawl" in self.lodgraph("--help").stdout:
            start = web.serve("/a", typed("text/turtle", "<a> <next> <b> ."))
            web.serve("/b", typed("text/turtle", '<b> <next> "the end" .'))
            walk = ("walk", start, "--web", "--path", f"<{web.root}/next>+")
            self.lodgraph(*walk, "--delay", 0)
            checks += [self.rows(*walk, "--offline"), self.rows("cache")]
        self.write("expected.json", "[\n" + ",\n".join(json.dumps(check, ensure_ascii=False) for check in checks) + "\n]\n")
        shutil.copytree(self.folder, PROJECT / "tests/stored" / self.lodgraph("--version").stdout.split()[1])
