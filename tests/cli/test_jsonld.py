"""JSON-LD, against Turtle and against PyLD."""
import gzip
import json
import subprocess

import nquads
from harness import DEBIANS_PYTHON, RDF, CommandLineTest
from jsonld_samples import E, INVALID, VALID, XSD, container, node

BASE = "http://base.org/a/doc"
CONTEXT = {"@vocab": E, "e": E, "data": "@graph"}
ASK_PYLD = """import json, sys
from pyld import jsonld
print(json.dumps([jsonld.to_rdf(document, {"base": sys.argv[1], "format": "application/n-quads"}) for document in json.load(sys.stdin)]))
"""


def elements(count):
    """Four statements each, with strings that look like the places where a file may be cut."""
    return [{"@id": f"e:s{i}", "p": ['"}],{' + "\\" * (i % 5) + "x" * (i % 67), "]" + "\\" * (i % 3)], "q": {"r": i}} for i in range(count)]


def lines(values, separator=",\n"):
    return separator.join(map(json.dumps, values))


def with_graph(values, before="", after="", key="@graph"):
    return f'{{"@context": {json.dumps(CONTEXT)}, {before}"{key}": [\n{lines(values)}\n]{after}}}\n'


class JsonLdTest(CommandLineTest):
    def quads(self, document, *words):
        text = document if isinstance(document, str) else json.dumps(document)
        return self.converted(self.write("a.jsonld", text), "--to", "nquads", "--base", BASE, *words)

    def assert_same_graph(self, found, expected):
        self.assertTrue(nquads.canonical(found) == nquads.canonical(expected), f"\n{found[:3000]}\nis not\n{expected[:3000]}")

    def assert_as_turtle(self, document, turtle):
        prefixes = f"@prefix : <{E}> . @prefix o: <http://other.org/> . @prefix r: <{RDF}> . @prefix x: <{XSD}> .\n"
        self.assert_same_graph(self.quads(document), self.converted("-", "trig", "--to", "nquads", stdin=prefixes + turtle))


class MeaningTest(JsonLdTest):
    def test_the_same_graph_as_turtle(self):
        document = node({"knows": {"@type": "@id"}, "steps": {"@container": "@list"}}, {
            "@type": "C", "name": [{"@value": "Å\t\x7f", "@language": "SV"}, {"@value": "b", "@type": XSD + "string"}],
            "knows": ["_:a", {"age": 7, "knows": "_:a"}], "steps": [True, [1.5]], "@graph": {"@id": "e:t", "p": "in"}})
        self.assert_as_turtle(document, """:s a :C ; :name "Å\\t\\u007F"@sv, "b" ; :knows _:a, [ :age 7 ; :knows _:a ] ;
            :steps ( true ( 1.5E0 ) ) . :s { :t :p "in" }""")

    def test_the_same_graph_as_pyld(self):
        answers = subprocess.check_output([DEBIANS_PYTHON, "-c", ASK_PYLD, BASE], input=json.dumps(list(VALID.values())), text=True)
        for (name, document), expected in zip(VALID.items(), json.loads(answers), strict=True):
            with self.subTest(name):
                self.assertTrue(expected)
                self.assert_same_graph(self.quads(document, "--strict"), expected)

    def test_where_pyld_departs_from_the_specification(self):
        self.assert_as_turtle(node({}, {"p": [2.0, 1e3, -0.0, 10**21, -0.001, 0.1 + 0.2]}), ":s :p 2, 1000, 0, 1.0E21, -1.0E-3, 3.0E-1 .")
        self.assert_as_turtle(node({"n": {"@id": "@nest", "@context": {"p": "e:q"}}}, {"n": {"p": 1}, "p": 2}), ":s :q 1 ; :p 2 .")
        self.assert_as_turtle(container("@list", None, **{"@type": "@json"}), ':s :p ( "null"^^r:JSON ) .')

    def test_the_content_decides(self):
        text = json.dumps({"@id": E + "s", E + "p": 1})
        for name, *hint in (("dump",), ("a.json",), ("a.ttl",), ("a.nt", "application/ld+json"), ("a.txt", "json-ld")):
            self.assertEqual(self.converted(self.write(name, "\ufeff \n" + text), *hint).count("\n"), 1)
        self.assert_counts(self.write("a.jsonld", f"@prefix : <{E}> . :s :p :o ."), m=1)
        self.assert_counts(self.write("a.jsonld", json.dumps({E + "p": 1})), m=1)
        for name, empty in enumerate(("{}", "[ ]", "")):
            self.write(f"d/{name}.jsonld", empty)
        self.write("d/data.json", text)
        self.assert_counts("d", m=1)

    def test_each_file_has_its_own_blank_nodes(self):
        for name in "ab":
            self.write(f"d/{name}.jsonld", json.dumps({"@id": "_:x", E + "p": [{}, {"@id": "_:no label"}]}))
        self.assert_counts("d", n=6, m=4)


class FaultTest(JsonLdTest):
    def test_a_twin_in_another_syntax_is_read_instead(self):
        self.write("d/a.jsonld", '{"@context": "urn:remote", "p": 1}')
        self.write("d/a.ttl", "[] <urn:p> 1 .")
        self.write("d/b.jsonld", '{"urn:p": 2}')
        self.write("d/c.ttl", "[] <urn:p> 3 .")
        self.tool("tar -czf d.tar.gz d")
        for source in "d", "d.tar.gz":
            self.assert_counts(source, statements=3, n=6)
            self.assertIn("skipped 1 JSON-LD file", self.lodgraph("run", source).stderr)

    def test_each_error_has_its_name(self):
        for error, document in INVALID:
            with self.subTest(error):
                self.assert_fails(self.write("a.jsonld", "\n" + json.dumps(document)), "a.jsonld:2: ", error)

    def test_bad_json_has_its_line(self):
        for bad, cause in {b'{"a": tru}': "unexpected 'tru'", b'{"a" 1}': "JSON error", b'{"a": 1,}': "JSON error", b'{"a": 01}': "number",
                           b'{"a": "\\q"}': "bad escape", b'{"a": "\xe9"}': "not UTF-8", b'{"a": "b}': "line end", b'{"a": [1}}': "JSON error",
                           b"{} {}": "expected a comma", b",": "expected a value", b"[" * 2000 + b"]" * 2000: "nested more than 1000"}.items():
            with self.subTest(bad[:20]):
                self.assert_fails(self.write("a.jsonld", b'[\n{"a:p": 1},\n' + bad + b',\n{"a:p": 2}\n]'), "a.jsonld:3: ", cause)

    def test_nodes_may_be_nested_1000_deep(self):
        self.assert_counts(self.write("a.jsonld", '{"a:p":' * 1000 + "1" + "}" * 1000), m=1000)

    def test_a_file_that_is_cut_short_anywhere_says_so(self):
        text = with_graph([{"p": [True, 1.5, "a\\"]}, {}], after=', "p": 1').strip()
        for size in range(text.index("@graph"), len(text)):
            self.assert_fails(self.write("a.jsonld", text[:size]), "cut short")
        self.assert_counts(self.write("a.jsonld", with_graph(elements(5))[:-20]), "--allow-partial", statements=16, complete=False)

    def test_a_remote_context_needs_permission(self):
        iri = "http://127.0.0.1:9/context"
        for context in (iri, {"@import": iri}, {"p": {"@context": iri}}):
            self.assert_fails(self.write("a.jsonld", json.dumps(node(context, {}))), iri, "--remote-contexts")

    def test_ill_formed_terms_are_mended_or_counted(self):
        document = node({"@base": None}, {"a b": 1, "p": [{"@value": "x", "@language": "en_GB"}, {"@value": "x", "@language": "e n"},
                                                          {"@id": "relative"}, {"@id": "e:<"}], "_:p": 2})
        self.assertEqual(self.quads(document), f'<{E}s> <{E}a%20b> "1"^^<{XSD}integer> .\n<{E}s> <{E}p> "x"@en-gb .\n')
        self.assert_counts("a.jsonld", statements=2, repaired=2, rejected=4)
        self.assert_fails("a.jsonld", "illegal character", words=["--strict"])


class LargeFileTest(JsonLdTest):
    COUNT = 20_000

    def test_every_layout_gives_the_same_graph_on_any_number_of_threads(self):
        values = elements(self.COUNT)
        own = [{"@context": CONTEXT, **value} for value in values]
        expected = sorted(self.converted(self.write("a.jsonld", json.dumps({"@graph": values, "@context": CONTEXT}))).splitlines())
        self.assertEqual(len(set(expected)), 4 * self.COUNT)
        for layout, text in {"graph": with_graph(values), "alias": with_graph(values, key="data"), "array": f"[{lines(own)}]",
                             "named": with_graph(values, before='"@id": "e:g", '), "lines": lines(own, "\r\n"),
                             "named late": with_graph(values, after=', "@id": "e:g"'),
                             "indented": json.dumps({"@context": CONTEXT, "@graph": values}, indent=1)}.items():
            with self.subTest(layout):
                found = self.converted(self.write("a.jsonld", text), "--threads-openmp", 1)
                self.assertTrue(sorted(found.splitlines()) == expected)
                self.assertTrue(self.converted("-", "--threads-openmp", 3, stdin=gzip.compress(text.encode(), 1)) == found)

    def test_the_members_around_a_long_graph_count(self):
        self.write("a.jsonld", with_graph(elements(self.COUNT), '"p": {"q": 1}, ', ', "@type": "C"') * 2)
        self.assert_counts("a.jsonld", statements=8 * self.COUNT + 6)

    def test_a_long_graph_keeps_its_name(self):
        name = '"@id": "e:g"'
        self.assertEqual(self.quads(with_graph(elements(self.COUNT), after=", " + name)).count(f" <{E}g> .\n"), 4 * self.COUNT)
        padded = [{"p": 1, "@index": "x" * 2**20}] * 33
        self.assertEqual(self.quads(with_graph(padded, before=name + ", ")).count(f" <{E}g> .\n"), 33)
        self.write("a.jsonld", with_graph(padded, after=", " + name))
        self.assertRegex(self.lodgraph("convert", "a.jsonld", "--to", "nquads", status=1).stderr, r"32\S* MiB that must come first")

    def test_a_fault_far_into_the_file_has_its_line(self):
        many = elements(self.COUNT)
        for line_end in ("\n", "\r\n"):
            self.write("a.jsonld", with_graph([*many, {"@id": 1}, *many]).replace("\n", line_end))
            self.assert_fails("a.jsonld", f"a.jsonld:{self.COUNT + 2}: invalid @id value")
        self.assert_counts("a.jsonld", "--allow-partial", statements=4 * self.COUNT, complete=False)
        done = self.lodgraph("run", self.write("a.jsonld", with_graph([*many, {"_:p": 1}, *many])))
        self.assertIn(f"left out a.jsonld:{self.COUNT + 2}: ", done.stderr)
