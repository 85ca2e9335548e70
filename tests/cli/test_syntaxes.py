"""Which files are read, as what, and which are skipped or refused."""
import subprocess

import nquads
from harness import RDF, CommandLineTest, generated, rdfxml, triples
from packing import zip_of

ONE = "<http://e.org/s> <http://e.org/p> <http://e.org/o> .\n"
XML_NODE = '<rdf:Description rdf:about="http://e.org/s"><e:p rdf:resource="http://e.org/o"/></rdf:Description>'
SPELLINGS = {
    "nt": ONE, "nq": ONE.replace(" .", " _:g ."), "ttl": "# A title\n\n@prefix e: <http://e.org/> .\ne:s e:p e:o .",
    "sparql": "base <http://e.org/>\n<s> <p> <o> .", "trig": "<http://e.org/g> {\n" + ONE + "}", "rdf": rdfxml(XML_NODE),
    "node": f'<rdf:Description xmlns:rdf="{RDF}" xmlns:e="http://e.org/"' + XML_NODE.removeprefix("<rdf:Description"),
    "licence": "# terms of use\n" * 9000 + ONE, "spread": ONE.replace(" ", "\n  "),
    "aligned": "<http://e.org/s> # why\n\t<http://e.org/p>  <http://e.org/o> ;\n.",
    "jsonld": '{"@id": "http://e.org/s", "http://e.org/p": {"@id": "http://e.org/o"}}',
}
NOT_RDF = {
    "README.md": "# Data\n\nFor example:\n\n" + ONE * 5, "table.csv": "a,b\n1,2\n", "index.html": "<!DOCTYPE html><html></html>",
    "page": "<html><body>Not found</body></html>", "pom.xml": '<?xml version="1.0"?><project/>', "logo.png": b"\x89PNG\r\n\x1a\n\0\0",
    "logo.svg": f'<svg xmlns:rdf="{RDF}"><metadata>{rdfxml(XML_NODE)}</metadata></svg>', "datapackage.json": '{"name": "x"}',
    "__MACOSX/._a.ttl": b"\0\5\x16\7", "query.txt": "PREFIX e: <http://e.org/>\nSELECT * { ?s ?p ?o }", ".keep": "",
    "usage.md": "# Use\n\n" + ONE + "\nThat is all.", "README": "# Use\n@prefix e: <a:> .\nSay so.", "pairs.tsv": "<a:s>\t<a:o>\n" * 9,
    "urls.txt": "http://e.org/a\nhttp://e.org/b\n", "book.xlsx": zip_of({"xl/a.rdf": rdfxml(XML_NODE)}),
    "sheet": zip_of({"[Content_Types].xml": "<Types/>", "manifest.rdf": rdfxml(XML_NODE)}),
}
UNSUPPORTED = {
    "a.hdt": ("HDT", b"$HDT\1"),
    "a.xml": ("TriX", "<TriX><graph/></TriX>"), "a.n3": ("N3 with formulas", "@prefix : <a:> . { :a :b :c } :means { :d :e :f } ."),
    "a.dat": ("RDF/XML amid other text", "Warning\n" + rdfxml(XML_NODE)),
    "a.txt": ("N3 with formulas", "@prefix : <a:> . :a :says { ?x :b :c } ."),
    "a.nq": ("RDF 1.2 with triple terms", ONE + "<a:s> <a:p> <<( <a:s> <a:p> <a:o> )>> .\n"),
    "a.ttl": ("RDF 1.2 with triple terms", triples(9000) + "@prefix : <a:> . << :a :b :c >> :d :e ."),
    "a.rdf": ("RDF 1.2 with triple terms", rdfxml('<e:C><e:p rdf:parseType="Triple"/></e:C>')),
}


class SniffingTest(CommandLineTest):
    def test_the_content_decides_whatever_the_name_or_the_hint(self):
        for kind, content in SPELLINGS.items():
            for name, *hint in (("dump",), ("a.nt",), ("a.ttl",), ("a.rdf",), ("a.txt", "rdfxml"), ("a.html", "N-Triples")):
                self.assertEqual(self.converted(self.write(name, content), *hint), ONE, (kind, name))

    def test_a_file_that_turns_out_to_be_turtle_is_turtle(self):
        for rest, more in {"@prefix e: <a:> .\ne:s e:p e:o .": 1, "<a:s> <a:p> <a:o> ;\n  <a:q> <a:o> .": 2, "<a:s> a 1, 2 .": 2,
                           '<a:s> <a:p> """two\nlines""" .': 1, "<a:g> {\n" + ONE + "}": 1, "<a:s> <a:p> [\n] .": 1,
                           "<a:s> <a:p> " + ",\n".join(f"<a:o{i}>" for i in range(50_000)) + " .": 50_000}.items():
            self.assert_counts(self.write("a.nt", triples(9000) + rest + "\n" + triples(1, 9000)), m=9001 + more, rejected=0)

    def test_n3_has_an_equals_sign(self):
        self.assertEqual(self.converted(self.write("a.n3", "@prefix : <a:> . :a = :b .")),
                         "<a:a> <http://www.w3.org/2002/07/owl#sameAs> <a:b> .\n")

    def test_files_that_are_not_rdf_are_skipped_and_counted(self):
        done = self.lodgraph("convert", self.write("a.zip", zip_of(NOT_RDF | {"data.nt": triples(1)})))
        self.assertEqual(done.stdout, triples(1))
        self.assertIn(f"skipped {len(NOT_RDF)} files", done.stderr)
        self.assertIn("no RDF", self.lodgraph("convert", self.write("table.csv", "a,b\n"), status=1).stderr)

    def test_long_text_that_is_named_after_a_dump_is_skipped(self):
        files = {f"data.nt.{pad}": "x" * pad + "木" * 100_000 for pad in range(3)}
        self.assert_counts(self.write("a.zip", zip_of(files | {"data.nt": ONE})), m=1)

    def test_a_pipe_is_sniffed_as_far_as_a_file(self):
        text = f'{{"note": "{"x" * 100_000}", ' + SPELLINGS["jsonld"][1:]
        self.assertEqual((self.converted(self.write("dump", text)), self.converted("-", stdin=text)), (ONE, ONE))

    def test_a_name_that_says_rdf_is_never_skipped(self):
        for name, content, phrase in (
                ("a.ttl", NOT_RDF["index.html"], "an HTML page"), ("a.rdf.gz", NOT_RDF["page"], "an HTML page"),
                ("a.zip", NOT_RDF["page"], "an HTML page"), ("a.nt", NOT_RDF["logo.png"], "binary"), ("a.rdf", "Not found", "not RDF"),
                ("a.nt", "a,b\n1,2\n", "no line of the file"), ("a.ttl", "Not found", "unexpected 'Not'"),
                ("a.nt.br", b"\x1b\xff\x07", "whatever its name"), ("dump", "A title\n@prefix e: <a:> .", "unexpected"),
                ("a.rdf", f'<feed xmlns="a:" xmlns:rdf="{RDF}"><title>x</title></feed>', "<feed>"),
                ("a.owl", '<Ontology xmlns="http://www.w3.org/2002/07/owl#"/>', "OWL/XML")):
            self.assert_fails(self.write("d.zip", zip_of({"good.nt": ONE, name: content})), f"d.zip/{name}:1", phrase)

    def test_rdf_that_cannot_be_read_yet_is_an_error_unless_it_has_a_twin(self):
        for name, (form, content) in UNSUPPORTED.items():
            with self.subTest(name):
                self.write("d.zip", zip_of({name: content, "other.nt": triples(2)}))
                self.assert_fails("d.zip", form, f"--exclude '{name}'")
                self.assert_counts("d.zip", "--exclude", name, m=2)
                self.assert_counts(self.write("d.zip", zip_of({name: content, "nt/a.nt": triples(2)})), statements=2, complete=True)

    def test_a_second_reading_logs_each_bad_line_once(self):
        self.write("d.zip", zip_of({"0.nt": triples(5000) + "bad line\n", "a.ttl": UNSUPPORTED["a.ttl"][1], "nt/a.nt": triples(2)}))
        self.assertIn("starting again", self.lodgraph("prepare", "--from-file", "x", "d.zip").stderr)
        self.assertEqual((self.folder / "dumps/x/rejected.log").read_text().count("bad line"), 1)

    def test_allow_partial_keeps_what_cannot_be_taken_back(self):
        content = UNSUPPORTED["a.ttl"][1]
        self.assertEqual(self.converted(self.write("a.ttl", content), "--allow-partial"), triples(9000))
        record = self.measure("-", "--allow-partial", stdin=content)
        self.assertEqual((record["m"], record["complete"]), (9000, False))

    def test_twins_are_pointed_out(self):
        done = self.lodgraph("run", self.write("d.zip", zip_of({"a.nt": ONE, "a.rdf": SPELLINGS["rdf"]})))
        self.assertIn("a.nt and a.rdf differ only in their extension", done.stderr)

    def test_the_base_is_the_datasets_name_and_the_path_inside_it(self):
        self.write("deep/my data.zip", zip_of({"d/a b.ttl": "<> <#p> <../o> ."}))
        self.assertEqual(self.converted("deep/my data.zip"),
                         "<file:///my%20data/d/a%20b.ttl> <file:///my%20data/d/a%20b.ttl#p> <file:///my%20data/o> .\n")
        self.assertEqual(self.converted("-", "turtle", "--base", "a://b/c", stdin="<> <#p> <o> ."), "<a://b/c> <a://b/c#p> <a://b/o> .\n")

    def test_only_nquads_output_keeps_graphs(self):
        self.assertEqual(self.converted(self.write("a.trig", SPELLINGS["trig"]), "--to", "nquads"), ONE.replace(" .", " <http://e.org/g> ."))

    def test_what_another_library_writes_reads_back_the_same(self):
        dump = generated("lexicon", 6000)
        expected = nquads.canonical(dump.decode())
        for syntax in ("turtle", "rdfxml", "rdfxml-abbrev", "nquads"):
            command = ["rapper", "-q", "-i", "ntriples", "-o", syntax, "-", "http://base/"]
            written = subprocess.run(command, input=dump, capture_output=True, check=True).stdout
            self.assertEqual(nquads.canonical(self.converted("-", stdin=written)), expected, syntax)


class RdfXmlTest(CommandLineTest):
    def test_the_grammar(self):
        document = rdfxml("""
          <e:C rdf:ID="a" e:name="A" xml:base="http://b.org/doc" xml:lang="EN">
            <e:p rdf:ID="said" rdf:datatype="t">1</e:p>
            <rdf:li rdf:nodeID="n" rdf:type="D"/> <rdf:li xml:lang=""/>
            <e:p rdf:parseType="Resource"><e:q><rdf:Description rdf:nodeID="n"/></e:q></e:p>
            <e:p rdf:parseType="Collection"><e:C rdf:about="x"/></e:p>
            <e:p rdf:parseType="Literal"><e:b z="1" a='"'>&lt;<br/></e:b></e:p>
          </e:C>""")
        turtle = f"""@base <http://b.org/doc> . @prefix e: <http://e.org/> . @prefix r: <{RDF}> .
          <#a> a e:C ; e:name "A"@en ; r:_1 _:n ; r:_2 "" ; e:p "1"^^<t>, [ e:q _:n ], ( <x> ),
            '<e:b xmlns:e="http://e.org/" a="&quot;" z="1">&lt;<br></br></e:b>'^^r:XMLLiteral .
          _:n a <D> . <x> a e:C . <#said> a r:Statement ; r:subject <#a> ; r:predicate e:p ; r:object "1"^^<t> ."""
        self.assertEqual(nquads.canonical(self.converted("-", stdin=document)), nquads.canonical(self.converted("-", stdin=turtle)))

    def test_declared_encodings_and_entities(self):
        for encoding in ("UTF-8", "ISO-8859-15", "windows-1252", "UTF-16"):
            prolog = f'<?xml version="1.0" encoding="{encoding}"?><!DOCTYPE x [<!ENTITY a "a:"><!ENTITY b "&a;é">]>'
            document = rdfxml('<rdf:Description rdf:about="&b;"><e:p>€&b;</e:p></rdf:Description>\n' * 5000, prolog)
            self.assertEqual(self.converted("-", stdin=document.encode(encoding)), '<a:é> <http://e.org/p> "€a:é" .\n' * 5000)
        self.assert_fails(self.write("a.rdf", rdfxml("", '<?xml version="1.0" encoding="nonsense"?>')), "encoding nonsense")

    def test_nothing_external_is_loaded(self):
        secret = self.folder / self.write("secret.dtd", '<!ENTITY s "secret">')
        for declarations in (f'[<!ENTITY s SYSTEM "{secret}">]', f'SYSTEM "{secret}"', f'[<!ENTITY % d SYSTEM "{secret}"> %d;]'):
            prolog = f"<!DOCTYPE x {declarations}>"
            self.assert_fails(self.write("a.rdf", rdfxml("<e:C><e:p>&s;</e:p></e:C>", prolog)), "a.rdf:2", "ntity")
            self.assert_counts(self.write("a.rdf", rdfxml(XML_NODE, prolog)), m=1)

    def test_entities_expand_only_so_far(self):
        for seed in ("lol", ""):
            entities = f'<!ENTITY e0 "{seed}">' + "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
            for use in ("<e:C><e:p>&e12;</e:p></e:C>", '<e:C e:p="&e12;"/>'):
                self.assert_fails(self.write("a.rdf", rdfxml(use, f"<!DOCTYPE x [{entities}]>")), "entities expand")
        self.assert_fails(self.write("a.rdf", rdfxml('<e:C e:p="&a;"/>', '<!DOCTYPE x [<!ENTITY a "&a;">]>')), "a.rdf:")

    def test_elements_may_be_nested_1000_deep(self):
        def nested(levels):
            return self.write("a.rdf", rdfxml("<e:C><e:p>" * levels + "</e:p></e:C>" * levels))

        self.assert_counts(nested(499), m=998)
        self.assert_fails(nested(20_000), "nested more than 1000 deep")

    def test_a_repeated_id_loses_nothing(self):
        self.write("a.rdf", rdfxml('<e:C rdf:ID="a"/>\n' + f"{XML_NODE}\n" * 9000 + '<e:D rdf:ID="a"/><e:E/>'))
        self.assert_counts("a.rdf", m=4)
        self.assert_fails("a.rdf", "a.rdf:9003", "a second time", words=["--strict"])

    def test_a_fault_far_into_the_file_has_its_line(self):
        many = f"{XML_NODE}\n" * 9000
        self.assert_fails(self.write("a.rdf", rdfxml(many + "<e:C></e:D>\n" + many, '\n<?xml version="1.0"?>\n')), "a.rdf:9004: XML error")
        self.assert_fails(self.write("a.rdf", rdfxml(many)[:-60]), "a.rdf:9001", "cut short")
        self.assert_fails(self.write("a.rdf", rdfxml(many + "<e:C e:p='café'/>").encode("latin-1")), "a.rdf:9002", "not UTF-8")
