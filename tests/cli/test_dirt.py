"""What is mended, what is left out, and what fails the dataset."""
import subprocess

from harness import BUILD, CommandLineTest, rdfxml, triples

MENDED = {
    "<a:two words> <a:p> <a:{x}|^`> .": "<a:two%20words> <a:p> <a:%7Bx%7D%7C%5E%60> .",
    '<a:s> <a:p\\q> "x"^^<a:"t"> .': '<a:s> <a:p%5Cq> "x"^^<a:%22t%22> .',
    "<a:s> <a:p> <a:\\u0020\ttab> .": "<a:s> <a:p> <a:%20%09tab> .",
    '<a:s> <a:p> "\\uD83C\\uDF32"@en .': '<a:s> <a:p> "🌲"@en .',
    "<a:\\uD83C\\uDF32> <a:p> <a:o> .": "<a:🌲> <a:p> <a:o> .",
}
BAD_LINES = {
    b'<a:s> <a:p> "C:\\path" .': "'\\p' is not an escape", b'<a:s> <a:p> "\\uD83C" .': "half of a surrogate pair",
    b'<a:s> <a:p> "caf\xe9" .': "not UTF-8", b'<a:s> <a:p> "\xc0\xaf" .': "not UTF-8", b"<a:s> <a:p> <a:open .": "no closing '>'",
    b"<a:s <a:p> <a:o> .": "no closing '>'", b'<a:s> <a:p> "open .': "no closing quote", b"<a:s> <a:p> <a:o>": "ends before",
    b'<a:s> <a:p> """x"" y" .': "ends before", b'"s" <a:p> <a:o> .': "", b"<a:s> <a:p> <a:o> <a:g> <a:h> .": "", b"junk": "unexpected",
    b"<a:s> <a:p> <a:o> . junk": "unexpected", b'<a:s> <a:p> "x"@en_GB .': "not a language tag", b"<a:s> <a:p> e:o .": "not declared",
    b"<<a:s>> <a:p> <a:o> .": "unexpected", b"<<<<<<< HEAD": "unexpected", b"\0\0\0": "unexpected", b"<a:s> <a:p> {x} ?y .": "",
    b"<a:s> <a:p> <a:o> ;": "ends before", b"}": "",
}


class DirtTest(CommandLineTest):
    def test_what_has_one_reading_is_mended_and_counted(self):
        for dirty, clean in MENDED.items():
            for name, start in (("a.nt", ""), ("a.ttl", "@prefix e: <a:> .\n")):
                self.write(name, start + triples(1) + dirty + "\n" + triples(1, 1))
                self.assertEqual(self.converted(name), triples(1) + clean + "\n" + triples(1, 1))
                self.assert_counts(name, m=3, repaired=1, rejected=0)
                self.assert_fails(name, f"{name}:{3 if start else 2}:", words=["--strict"])

    def test_mending_counts_triples_in_every_syntax(self):
        self.assert_counts(self.write("a.ttl", "@prefix e: <a:x y/> . e:s <a:p> 1, 2 . <a:s> <a:p> 3 ."), m=3, repaired=2)
        self.write("a.rdf", rdfxml('<rdf:Description rdf:about="a:{x}" e:p="1" xml:lang="en_GB"/><e:C/>'))
        self.assertIn('<a:%7Bx%7D> <http://e.org/p> "1"@en-gb .', self.converted("a.rdf"))
        self.assert_counts("a.rdf", m=2, repaired=1)
        self.assert_fails("a.rdf", "a.rdf:2", words=["--strict"])
        self.assert_fails(self.write("a.rdf", rdfxml('<e:C rdf:about="a:x&lt;y"/>')), "illegal character '<'")

    def test_a_relative_iri_is_a_repair_only_in_a_line_format(self):
        content = triples(1) + "<s> <a:p> <#o> <a:g> .\n"
        self.assertIn("<file:///a/s> <a:p> <file:///a/a.nq#o> .", self.converted(self.write("a.nq", content)))
        self.assert_counts("a.nq", m=2, repaired=1)
        self.assert_counts(self.write("a.ttl", content.replace("<a:g> ", "")), m=2, repaired=0)

    def test_marks_line_ends_tabs_and_comments_are_simply_valid(self):
        clean = triples(6000)
        for content in ("\ufeff" + clean, clean.replace("\n", "\r"), clean.replace("\n", "\r\n\r\n"), clean.replace(" ", "\t"),
                        clean.replace(" ", ""), clean.replace("\n", " # é\n"), clean.rstrip(), triples(1) + "\ufeff" + triples(5999, 1)):
            self.write("a.nt", content)
            self.assertEqual(self.converted("a.nt", "--strict"), clean)
            self.assert_counts("a.nt", repaired=0, rejected=0)
        self.assertEqual(self.converted("-", stdin=clean.encode("utf-16")), clean)

    def test_one_term_has_many_spellings(self):
        self.assert_counts(self.write("a.nt", """<a:\\u00E9> <a:p> "a\\tb'"@en-GB .
            <a:é> <a:\\u0070> "\\u0061\tb\\'"@en-gb .
            <a:é> <a:p> "1" .
            <a:é> <a:p> "1"^^<http://www.w3.org/2001/XMLSchema#string> .
            <a:é> <a:p> "1"^^<http://www.w3.org/2001/XMLSchema#integer> .
            <a:é> <a:p> "01"^^<http://www.w3.org/2001/XMLSchema#integer> ."""), n=5, m=4, duplicates=2)

    def test_a_bad_line_is_left_out_and_logged_and_its_neighbours_stay(self):
        self.write("a.nt", b"".join(triples(1, i).encode() + line + b"\n" for i, line in enumerate(BAD_LINES)) + triples(1, 99).encode())
        done = self.lodgraph("prepare", "--from-file", "x", "a.nt")
        self.assertEqual(self.lodgraph("export", "x", "--to", "ntriples").stdout, triples(len(BAD_LINES)) + triples(1, 99))
        self.assertEqual(self.records("analysis", "--from-file", "x")[0]["rejected"], len(BAD_LINES))
        self.assertEqual(done.stderr.count("left out a.nt:"), 5)
        log = (self.folder / "dumps/x/rejected.log").read_text().splitlines()[1:]
        for number, (entry, cause) in enumerate(zip(log, BAD_LINES.values(), strict=True)):
            self.assertTrue(entry.startswith(f"a.nt:{2 * number + 2}: ") and cause in entry, entry)
        self.assert_fails("a.nt", "a.nt:2:", words=["--strict"])
        self.lodgraph("prepare", "--from-file", "x", self.write("a.nt", triples(1)))
        self.assertNotIn("dumps/x/rejected.log", self.files())

    def test_what_only_looks_like_turtle_spares_its_neighbours(self):
        for junk in ('<a:s> <a:p> "query:\nPREFIX e: <a:>\nSELECT * {}" .\n', "{\n", '<a href="x">link</a>\n', '{"status": "ok"}\n'):
            for before in (0, 300):
                self.assert_counts(self.write("a.nt", triples(before) + junk + triples(300, before)), m=before + 300, rejected=junk.count("\n"))

    def test_broken_turtle_behind_plain_lines_fails_where_the_name_says_turtle(self):
        for rest in ("<a:s> <a:p> <a:o> ;\n <a:q> <a:o> ;\n", "e:s e:p e:o .\n"):
            self.assert_fails(self.write("a.ttl", triples(3) + rest), "a.ttl:4", "--allow-partial")
        self.assert_counts(self.write("a.ttl", triples(3) + '<a:s> <a:p> "\\x" .\n'), m=3, rejected=1)

    def test_a_tail_of_zeros_is_a_cut(self):
        self.assert_fails(self.write("a.nt", triples(3) + "\0" * 9000), "a.nt:4: the file is cut short")

    def test_a_title_above_the_statements_is_one_bad_line(self):
        for name in ("a.nt", "dump"):
            self.assert_counts(self.write(name, "Dump of 2017\n\n" + triples(3)), m=3, rejected=1)

    def test_a_file_fails_with_more_than_100_bad_lines_that_are_more_than_1_percent(self):
        self.assert_counts(self.write("a.nt", triples(1) + "junk\n" * 100), rejected=100)
        self.assert_counts(self.write("a.nt", triples(9999) + "junk\n" * 101), rejected=101)
        self.assert_fails(self.write("a.nt", triples(9998) + "junk\n" * 101), "a.nt:9999", "101 of the file's 10,099 lines")
        self.assert_fails(self.write("a.nt", triples(1) + "<a:s> <a:p> <a:o>\n" * 3000), "a.nt:2")

    def test_a_plain_file_that_stops_inside_a_statement_is_cut_short(self):
        for name, start in (("a.nt", ""), ("a.ttl", "@prefix e: <a:> . ")):
            for end in ("<a:s> <a:", '<a:s> <a:p> "te', "<a:s> <a:p> <a:o>", "_:b"):
                self.assert_fails(self.write(name, start + triples(2) + end), f"{name}:3: the file is cut short", "--allow-partial")
                self.assert_counts(name, "--allow-partial", m=2, complete=False, rejected=0)

    def test_a_syntax_error_in_turtle_fails_unless_partial_is_allowed(self):
        self.write("d/1.ttl", "@prefix e: <a:> .\n" + triples(9000) + "e:a e:p other:b .\n" + triples(9000, 9000))
        self.write("d/2.nt", triples(1, 20_000))
        self.assert_fails("d", "d/1.ttl:9002: the prefix 'other:' is not declared", "--allow-partial")
        self.assert_counts("d", "--allow-partial", m=9001, complete=False)

    def test_strict_holds_a_file_to_its_declared_syntax(self):
        for name, content in (("a.nt", "@prefix e: <a:> .\n"), ("a.nt", "<a:s> <a:p> <a:o> <a:g> .\n"), ("a.nq", "<a:s> <a:p> 1 .\n"),
                              ("a.ttl", "{ }"), ("a.trig", "<a:s> = <a:o> .")):
            self.lodgraph("convert", self.write(name, content))
            self.assertIn(f"{name}:1:", self.lodgraph("convert", name, "--strict", status=1).stderr)

    def test_a_long_literal_is_read(self):
        literal = "x" * (17 << 20)
        for content in (f'<a:s> <a:p> "{literal}" .\n', f'@base <a:> . <s> <p> """.\n{literal}""" .',
                        rdfxml(f"<rdf:Description><e:p>{literal}</e:p></rdf:Description>")):
            self.assertIn(literal, self.converted(self.write("dump", content)))

    def test_an_endless_statement_is_refused(self):
        for start in ('<a:s> <a:p> "', '@base <a:> . <s> <p> """', rdfxml("<e:C><e:p>").split("</")[0]):
            script = '(printf %s "$1"; yes | tr -d "\\n" | head -c 2000M) | "$2" run -'
            done = subprocess.run(["sh", "-c", script, "sh", start, BUILD / "lodgraph"], capture_output=True, text=True)
            self.assertEqual(done.returncode, 1)
            self.assertIn("a statement is longer than 256 MiB", done.stderr)
