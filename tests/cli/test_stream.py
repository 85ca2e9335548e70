"""`stream`: its queries, its inputs and their faults, and pipes."""
import gzip
import os
import subprocess
import zlib

from harness import CommandLineTest
from streams import HEAD, iri, moment, spelled

WINDOW = "FROM NAMED WINDOW :w ON :in [RANGE PT10S]"
OBJECTS = f"SELECT ?o {WINDOW} {{ ?s :p ?o }}"


def event(number, seconds=None, body=None):
    return f':g{number} prov:generatedAtTime "{moment(number if seconds is None else seconds)}" .\n:g{number} {{ {body or f":s :p {number} ."} }}\n'


def numbered(*times):
    return [(time, [(iri("s"), iri("p"), f'"{time}"')]) for time in times]


class StreamTest(CommandLineTest):
    def stream(self, query, text, *words, **options):
        return self.lodgraph("stream", self.write("q.rspql", query), "--input", self.write("in.trig", text), *words, **options)

    def rows(self, query, text, *words):
        return self.stream(query, text, "--format", "csv", *words).stdout.splitlines()[1:]


class Queries(StreamTest):
    def test_formats_of_select(self):
        text = HEAD + event(1, body=':s :p 7 . :t :p "=1"')
        query = f"SELECT ?time ?o ?none {WINDOW} {{ :s :p ?time . :t :p ?o }}"
        shown = {name: self.stream(query, text, "--format", name).stdout for name in ("table", "csv", "tsv", "json")}
        self.assertEqual(shown["table"].split(), ["time", "?time", "o", "none", moment(10), "7", '"=1"', "-"])
        self.assertEqual(shown["csv"], f"time,?time,o,none\n{moment(10)},7,'=1,\n")
        self.assertEqual(shown["tsv"], f'time\t?time\to\tnone\n{moment(10)}\t"7"^^<http://www.w3.org/2001/XMLSchema#integer>\t"=1"\t\n')
        self.assertEqual(shown["json"], f'{{"time":"{moment(10)}","?time":7,"o":"\\"=1\\"","none":null}}\n')

    def test_construct_writes_a_stream_that_can_be_read(self):
        first = f"REGISTER STREAM Busy AS CONSTRUCT {{ ?s :has [ :calls ?n ] }} {WINDOW} {{ SELECT ?s (COUNT(*) AS ?n) {{ ?s :p ?o }} GROUP BY ?s }}"
        second = "SELECT (SUM(?n) AS ?all) (COUNT(DISTINCT ?b) AS ?nodes) FROM NAMED WINDOW :w ON :Busy [RANGE PT40S STEP PT20S] { ?s :has ?b . ?b :calls ?n }"
        for syntax in "trig", "nq":
            made = self.stream(first, spelled(numbered(1, 2, 15, 31), syntax)).stdout
            self.assertEqual(("{" in made, made.count("generatedAtTime")), (syntax == "trig", 4))
            self.assertIn(iri(f"Busy/{moment(10)}"), self.converted("-", "--to", "nquads", stdin=made))
            done = self.lodgraph("stream", self.write("second.rspql", second), "--format", "csv", stdin=made)
            self.assertEqual(done.stdout.split()[1:], [f"{moment(20)},3,2", f"{moment(40)},4,3"])

    def test_windows_and_graphs_are_apart(self):
        self.write("static.trig", HEAD + ":default :p :D . :named { :s a :Part }")
        query = (f"Prefix(x:=<urn:x:>) Ontology(x:o Declaration(Class(:Part)) SubClassOf(Annotation(x:why 'a (test') :Part :Whole) ObjectPropertyRange(:p :Whole))"
                 f"select ?g ?o {WINDOW} where {{ {{ window ?g {{ ?s ?p ?o }} }} UNION {{ GRAPH ?g {{ ?s a ?o }} }} UNION {{ ?s :p ?o }} }} ORDER BY ?g ?o")
        rows = self.rows(query, HEAD + event(1), "--static", "static.trig", "--static", f":more={self.write('more.ttl', HEAD + ':s a :Other .')}")
        self.assertEqual([row.replace("http://example.org/", "").split(",", 1)[1] for row in rows], [",D", "more,Other", "named,Part", "named,Whole", "w,1"])

    def test_a_gap_costs_no_more_than_its_output(self):
        text = spelled(numbered(1, 200_000_000_000))
        for query, lines in [(OBJECTS, 2), (f"SELECT ISTREAM (COUNT(*) AS ?n) {WINDOW} {{ ?s ?p ?o }}", 3),
                             ("SELECT DSTREAM ?o FROM NAMED WINDOW :w ON :in [RANGE P9000D STEP PT0.001S] { ?s :p ?o }", 1)]:
            self.assertEqual(len(self.rows(query, text)), lines)
        self.assertEqual(self.stream(f"CONSTRUCT {WINDOW} WHERE {{ ?s :p ?o }}", text).stdout.count("generatedAtTime"), 4)

    def test_mistakes_are_named(self):
        for query, phrase in [("SELECT * { ?s ?p ?o }", "needs FROM NAMED WINDOW"), (OBJECTS.replace("PT10S", "P1M"), "1:46: 'P1M' has no fixed length"),
                              (OBJECTS.replace("PT10S", "10"), "is not a duration"), (OBJECTS.replace("PT10S", "PT0S"), "duration of 0"),
                              (f"SELECT * {WINDOW} {{ WINDOW :v {{ }} }}", "declares this window"), (f"SELECT * {WINDOW} {WINDOW} {{ }}", "declared twice"),
                              ("FunctionalObjectProperty(:p) " + OBJECTS, "FunctionalObjectProperty is not supported"),
                              ("SubClassOf(:a ObjectUnionOf(:b :c)) " + OBJECTS, "ObjectUnionOf is not supported"), (f"ASK {WINDOW} {{ }}", "SELECT or CONSTRUCT")]:
            self.assertIn(phrase, self.stream(query, "", status=1).stderr)
        two = f"SELECT * {WINDOW} FROM NAMED WINDOW :v ON :other [RANGE PT1S] {{ }}"
        for query, words, phrase in [(two, (), "several streams"), (OBJECTS, ("--input", ":im=in.trig"), "no window is on"), (OBJECTS, ("--range", "PT1S"), "excludes"),
                                     (OBJECTS, ("--lateness", "soon"), "--lateness"), (OBJECTS, ("--static", "none.ttl"), "names no file")]:
            self.assertIn(phrase, self.stream(query, "", *words, status=2).stderr)


class Inputs(StreamTest):
    def test_as_people_save_it(self):
        text = HEAD + event(1) + event(12)
        for variant in (text.replace("\n", "\r\n"), "\ufeff" + text, text.replace("\n", " "), text.encode("utf-16"), gzip.compress(text.encode()),
                        text.replace(":g1 {", "GRAPH :g1 {"), text.replace(":g12", ":g1"), text.replace(":g1 {", ":g1 a :Event .\n:g1 {"), text.replace(":g1", "_:g1"),
                        text.replace(HEAD, f'{HEAD}<> prov:generatedAtTime "2030-01-01" .\n')):
            self.assertEqual(self.rows(OBJECTS, variant), [f"{moment(10)},1", f"{moment(20)},12"], variant)
        self.assertIn(",12", self.lodgraph("stream", "q.rspql", "--format", "csv", stdin=gzip.compress(text.encode())).stdout)
        self.assertEqual(len(self.rows(OBJECTS, text.replace("prov:generatedAtTime", ":at"), "--time-predicate", ":at")), 2)

    def test_times(self):
        for text, close in [("1970-01-01T00:00:10Z", 10), ("1970-01-01T00:00:10.0000001Z", 20), ("1970-01-01 01:00:05+0100", 10), ("1969-12-31t19:00-05", 0),
                            ("1970-01-01T00:00:05,5z", 10), ("1970-01-01T00:00:05", 10), ("1970-01-02", 86400), ("1970-01-01 00:00:05 UTC", 10)]:
            self.assertEqual(self.rows(OBJECTS, HEAD + event(1).replace(moment(1), text)), [f"{moment(close)},1"], text)

    def test_a_malformed_event_is_left_out(self):
        good = event(2)
        for bad, line, phrase in [
                (event(2, body=":s :p 2 . :s :p ."), 6, "syntax error"), (event(2, body=':s :p 2 .\n:s :p "open .\n:s :p 2 .\n'), 7, "no closing quote"),
                (event(2, body="x:s :p 2 . x:s :p 2"), 6, "not declared"), (good.replace("}", ""), 8, "still open"), (good.split("\n")[1] + "\n", 5, "has no time"),
                (":x :y :z .\n" + good.replace(moment(2), "02/01/1970"), 6, "not a date and time"), (good.replace('" .', '"'), 6, "full stop"),
                (good.replace(":g2 {", ":g 2 {\n"), 6, "unexpected"), (good.replace("2 . }", ""), 7, "syntax error"),
                (event(2, body=':s :p "{}", x:y, "} {"'), 6, "not declared"), ("junk\n", 5, "unexpected 'junk'"), ("}\n", 5, "unexpected '}'")]:
            for text in HEAD + event(1) + bad + event(3), (HEAD + event(1) + bad + event(3)).replace("\n", "\r\n"):
                done = self.stream(OBJECTS + " ORDER BY ?o", text, "--format", "csv")
                self.assertEqual([row.split(",")[1] for row in done.stdout.split()[1:]], ["1", "3"], text)
                self.assertRegex(done.stderr, f"in.trig:{line}: .*{phrase}")
                self.assertIn("left out 1 malformed", done.stderr)

    def test_events_of_one_name_keep_their_times(self):
        def stamp(time):
            return f':g prov:generatedAtTime "{moment(time)}" .\n'

        def graph(time):
            return f":g {{ :s :p {time} }}\n"

        for order in 1, -1:
            for odd in [stamp(15), ":g { }\n"], [stamp(15), ":g { :s :p }\n"], [stamp(15).replace('Z"', ""), graph(15)]:
                text = HEAD + "".join(part for pair in ([stamp(5), graph(5)], odd, [stamp(25), graph(25)], [stamp(35), graph(35)]) for part in pair[::order])
                self.assertEqual(self.rows(OBJECTS, text), [f"{moment(time + 5)},{time}" for time in (5, 25, 35)], text)

    def test_bad_lines_of_nquads(self):
        lines = spelled(numbered(1, 2, 3), "nq").splitlines(keepends=True)
        done = self.lodgraph("stream", self.write("q.rspql", OBJECTS), stdin="".join(["# note\n\n", *lines[:2], "<junk\n", *lines[3:]]))
        self.assertEqual([row.split()[1] for row in done.stdout.splitlines()[1:]], ['"1"', '"3"'])
        self.assertRegex(done.stderr, "standard input:6: the event .*g1> has no time")
        self.assertIn("standard input:5: ", done.stderr)

    def test_what_breaks_off_or_is_no_stream_fails(self):
        text = HEAD + event(1) + event(12)
        for broken, phrase in (text[:-3], "cut short"), (text[:-12], "cut short"), (gzip.compress(text.encode())[:-6], "cut short"):
            done = self.stream(OBJECTS, broken, status=1)
            self.assertIn(phrase, done.stderr)
        self.assertIn(moment(10), self.stream(OBJECTS, text[:-3], status=1).stdout)
        self.assertIn("there is no event", self.stream(OBJECTS, HEAD + ":a :b :c .", status=1).stderr)
        self.assertIn("TriG or N-Quads", self.stream(OBJECTS, '{"@id": "urn:a"}', status=1).stderr)
        self.assertEqual(self.stream(OBJECTS, "").stdout, "")

    def test_late_events_are_counted(self):
        done = self.stream(OBJECTS, spelled(numbered(5, 3, 25, 9, 21)))
        self.assertRegex(done.stderr, "in.trig:13: the event .*g3> is late")
        self.assertIn("left out 1 late event; --lateness PT15S admits all", done.stderr)
        self.assertEqual(len(self.rows(OBJECTS, spelled(numbered(5, 3, 25, 9, 21)), "--lateness", "PT15S")), 5)

    def test_a_late_event_in_a_later_file_has_its_place(self):
        self.write("parts/1.trig", HEAD + event(25))
        self.write("parts/2.trig", HEAD + event(9))
        done = self.lodgraph("stream", self.write("q.rspql", OBJECTS), "--input", "parts")
        self.assertRegex(done.stderr, r"2.trig:\d+: the event .*g9> is late")

    def test_input_that_is_split_anywhere(self):
        for text in spelled(numbered(1, 2, 15), "nq", False), (HEAD + event(1) + event(2, body=":s :p ! \n :s :p 0") + event(15)).replace("\n", "\r\n"):
            whole = self.lodgraph("stream", self.write("q.rspql", OBJECTS), stdin=text)
            reading, writing = os.pipe2(os.O_DIRECT)  # each write is a packet, and so a read of its own
            process = self.start("stream", "q.rspql", stdin=reading, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
            for byte in text.encode():
                os.write(writing, bytes([byte]))
            os.close(writing), os.close(reading)
            answers, messages = process.communicate()
            self.assertEqual((answers, messages.count("left out")), (whole.stdout, whole.stderr.count("left out")))


class Memory(StreamTest):
    def test_stays_flat_with_ever_new_terms(self):
        """Its terms alone would take more than the budget allows."""
        self.write("q.rspql", "TransitiveObjectProperty(:p) SELECT (COUNT(*) AS ?n) FROM NAMED WINDOW :w ON :in [RANGE PT60S STEP PT20S] { ?s :p ?o }")
        events = ((time, [(iri(f"{'s' * 2000}{time}-{n}"), iri("p"), f'"{time}-{n}"') for n in range(20)]) for time in range(1, 4001))
        done = self.lodgraph("stream", "q.rspql", "--memory", "64M", "--format", "csv", stdin=spelled(events, "nq"))
        self.assertEqual([line.split(",")[1] for line in done.stdout.split()[3:]], ["1200"] * 198)


class Pipes(StreamTest):
    def test_a_close_is_answered_as_soon_as_a_later_event_comes(self):
        for syntax in "trig", "nq":
            process = self.start("stream", self.write("q.rspql", OBJECTS), "-q", "--format", "json", stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            for events, time in (numbered(1, 11), 1), (numbered(21), 11):
                print(spelled(events, syntax), file=process.stdin, flush=True)
                self.assertIn(f'\\"{time}\\"', process.stdout.readline())

    def test_neither_gzip_nor_a_long_statement_holds_an_answer_back(self):
        process = self.start("stream", self.write("q.rspql", OBJECTS), "-q", "--format", "json", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        packer = zlib.compressobj(wbits=31)
        for text, value in (HEAD + event(1) + event(11), b":1}"), (event(12, body=f':s :q "{os.urandom(150_000).hex()}"') + event(21), b":11}"):
            process.stdin.write(packer.compress(text.encode()) + packer.flush(zlib.Z_SYNC_FLUSH))
            process.stdin.flush()
            self.assertIn(value, process.stdout.readline())

    def test_one_writer_of_two_pipes_is_never_blocked(self):
        self.tool("mkfifo a b")
        query = "SELECT (COUNT(*) AS ?n) FROM NAMED WINDOW :v ON :a [RANGE P1D] FROM NAMED WINDOW :w ON :b [RANGE P1D] { ?s :p ?o }"
        process = self.start("stream", self.write("q.rspql", query), "-q", "--input", ":a=a", "--input", "b", stdout=subprocess.PIPE, text=True)
        (self.folder / "b").write_text(spelled(numbered(*range(2, 30000))))
        (self.folder / "a").write_text(spelled(numbered(1)))
        self.assertEqual(process.communicate()[0].split()[2:], [moment(86400), "29999"])
