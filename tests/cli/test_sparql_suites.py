"""The W3C's SPARQL suites."""
import concurrent.futures

import nquads
import sparql_results
from harness import SHARED, CommandLineTest, needs_shared

BASE = "https://w3c.test/"
# A prepared graph cannot be empty. A test without a default graph gets this one, which only two of them would see.
FILLER = "<urn:filler> <urn:filler> <urn:filler> ."
LEFT_OUT = {"graph/dawg-graph-02", "aggregates/agg-avg-03"}


@needs_shared
class SparqlSuitesTest(CommandLineTest):
    def graph(self, iri):
        return self.converted("w3c/" + iri.removeprefix(BASE), "--base", iri)

    def entries(self):
        for manifest in sorted(self.folder.glob("w3c/sparql*/*/manifest.ttl")):
            about = sparql_results.descriptions(nquads.parse(self.graph(BASE + str(manifest.relative_to(self.folder / "w3c")))))
            (cell,) = next(node["entries"] for node in about.values() if node["entries"])
            while about[cell]["first"]:
                (name,), (cell,) = about[cell]["first"], about[cell]["rest"]
                (action,) = about[name]["action"]
                yield f"{manifest.parent.name}/{name[1].rpartition('#')[2]}", about[name], about[action] if action[0] == "blank" else {"query": [action]}

    def expected(self, iri):
        text = (self.folder / "w3c" / iri.removeprefix(BASE)).read_text()
        if iri.endswith((".srx", ".srj")):
            return sparql_results.from_xml(text) if iri.endswith(".srx") else sparql_results.from_json(text)
        rows = sparql_results.from_rdf(nquads.parse(self.graph(iri)))
        return self.graph(iri) if rows is None else rows

    def check(self, name, entry, action):
        workspace = ("--workspace", "workspaces/" + name)
        data = "".join(self.graph(iri) for _, iri in action.get("data", []))
        self.lodgraph("prepare", "--from-file", "x", "-", *workspace, stdin=data or FILLER)
        query = action["query"][0][1]
        path = "w3c/" + query.removeprefix(BASE)
        named = (f"--named={iri}=w3c/{iri.removeprefix(BASE)}" for _, iri in action.get("graphData", []))
        done = self.lodgraph("query", "x", path, "--base", query, "--format", "json", *named, *workspace, status=0 if entry["result"] else 1)
        if not entry["result"]:
            return self.assertRegex(done.stderr, r"\.rq:\d+:\d+: ")
        expected = self.expected(entry["result"][0][1])
        if isinstance(expected, str):
            return self.assertEqual(nquads.canonical(done.stdout), nquads.canonical(expected))
        found = sparql_results.from_json(done.stdout)
        if isinstance(expected, bool):
            return self.assertIs(found, expected)
        is_ordered = name.startswith(("sort/", "solution-seq/"))
        return (self.assertEqual if is_ordered else self.assertCountEqual)(*map(sparql_results.comparable, (found, expected)))

    def test_all_that_can_be_run_pass(self):
        self.tool(f"tar xf '{SHARED}/w3c.tar.xz' w3c/sparql10 w3c/sparql11")
        with concurrent.futures.ThreadPoolExecutor(2) as pool:
            checks = {name: pool.submit(self.check, name, *test) for name, *test in self.entries() if name not in LEFT_OUT}
        for name, check in checks.items():
            with self.subTest(name):
                check.result()
        self.assertEqual(len(checks), 287)
