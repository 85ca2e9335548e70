"""`lodgraph query`, against the specification's own examples and against the algebra by brute force."""
import collections
import random

import sparql_results
from definitions import ntriples
from harness import CommandLineTest

PREFIXES = "PREFIX : <http://e.org/> PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>\n"
DATA = """@prefix : <http://e.org/> .
:a :name "Ann"@en ; :age 30 ; :knows :b, :c . :b :name "=Bob, \\"B\\"" ; :age -4 ; :knows :c . :c :knows _:x . :knows :name "knows" ."""
# Each expression, and the term that it gives; None for an error.
EXPRESSIONS = {
    "1 + 2 * 3 -4": "3", "7 / 2": "3.5", "0.1 + 0.2": "0.3", "1 / 3": "0.333333333333333333", "1 / 0": None, "-1e0 / 0": '"-INF"^^xsd:double',
    "1.5e2 + 1": "1.51E2", "9223372036854775807 + 1": "9223372036854775808", "99999999999999999999 * 10": None, "-2.5 * -2.5": "6.25",
    '"5"^^xsd:byte + 1': "6", '"500"^^xsd:byte + 1': None, '"1" + 1': None, "ABS(-1.5)": "1.5", "ROUND(-2.5)": "-2.0", "CEIL(-0.5e0)": "-0.0E0", "FLOOR(-1.1)": "-2.0",
    "1 = 1.0": "true", "sameTerm(1, 01)": "false", '"a" = "a"@en': "false", '"a"^^:t = "b"^^:t': None, '"a" < "b"': "true", '1 < "b"': None, ":a != 1": "true",
    '"NaN"^^xsd:double = "NaN"^^xsd:double': "false", "?unbound || true": "true", "?unbound && true": None, "?unbound && false": "false", '!""': "true",
    '"2020-01-01T01:00:00+01:00"^^xsd:dateTime = "2020-01-01T00:00:00Z"^^xsd:dateTime': "true", '"1999-12-31"^^xsd:date < "2000-01-01"^^xsd:date': "true",
    'YEAR("2021-02-29T00:00:00"^^xsd:dateTime)': None, 'SECONDS("2011-01-10T14:45:13.815-05:00"^^xsd:dateTime)': "13.815", 'MONTH("-0044-03-15"^^xsd:date)': "3",
    "2 IN (1/0, 2)": "true", "2 NOT IN (3, 1/0)": None, "2 IN ()": "false", 'IF(1/0, 1, 2)': None, 'IF(false, 1/0, "b")': '"b"', "COALESCE(?no, 1/0, 3)": "3",
    'STRLEN("añ😀"@es)': "3", 'SUBSTR("añob"@es, 2, 2)': '"ño"@es', 'UCASE("é")': '"É"', 'LCASE("İ"@tr)': '"i"@tr', 'CONCAT("a"@en, "b"@en)': '"ab"@en',
    'CONCAT("a"@en, "b")': '"ab"', 'STRBEFORE("abc"@en, "z")': '""', 'STRAFTER("abc"@en, "b")': '"c"@en', 'CONTAINS("abc", "b"@en)': None, 'STRENDS("abc", "bc")': "true",
    'ENCODE_FOR_URI("a b/é")': '"a%20b%2F%C3%A9"', 'LANGMATCHES("en-GB", "EN")': "true", 'LANGMATCHES("eng", "en")': "false", r'REGEX("É1", "^é\\d$", "i")': "true",
    'REGEX("a", "(")': None, r'REPLACE("abab"@en, "(a)(z)?b", "$1$2\\$")': '"a$a$"@en', 'REPLACE("a", "x*", "y")': None, r'STR("\u0041\t")': r'"A\t"',
    "STR(01)": '"01"', "DATATYPE(1e0)": "xsd:double", 'LANG("a"@EN)': '"en"', 'IRI("x")': "<file:///d/x>", 'STRDT("1", xsd:integer) + 1': "2", 'STRLANG("a", "EN")': '"a"@en',
    'isNumeric("x"^^xsd:integer)': "false", 'xsd:integer(" 12 ")': "12", "xsd:integer(-2.7e0)": "-2", 'xsd:decimal("1e3")': None, "xsd:string(1.50)": '"1.5"',
    r'REGEX("हिन्दी_1", "^\\w+$")': "true", r'REPLACE("e\u0301-+_", "[\\W]", "")': r'"e\u0301_"', 'YEAR("1999-12-31T24:00:00"^^xsd:dateTime)': "2000",
    'xsd:date("1999-12-31T24:00:00Z"^^xsd:dateTime)': '"2000-01-01Z"^^xsd:date', "xsd:string(1.2345678901234568e-5)": '"0.000012345678901234568"',
    "IF(100000000000000000000, 1, 0)": "1", 'IF("1.5"^^xsd:integer, 1, 0)': "0",
    'xsd:boolean("1")': "true", "xsd:double(true)": "1.0E0", 'xsd:dateTime("2020-01-02Z"^^xsd:date)': '"2020-01-02T00:00:00Z"^^xsd:dateTime',
}


def compatible(one, other):
    return all(one[name] == other[name] for name in one.keys() & other.keys())


class RandomGroups:
    """Each is its text, and its solutions by the bottom-up semantics of the specification."""

    def __init__(self, chance, triples):
        self.chance, self.triples = chance, triples

    def slot(self, constants):
        return self.chance.choice(constants if self.chance.random() < 0.2 else ["?a", "?b", "?c", "?d"])

    def pattern(self):
        slots = self.slot(["<n:0>", "<n:1>"]), self.chance.choice(["<n:0>", "<p:1>", "<p:2>", "?c"]), self.slot(["<n:2>", "<n:9>"])
        bound = ({slot: term for slot, term in zip(slots, triple) if slot[0] == "?"} for triple in self.triples)
        return " ".join(slots) + " .", [row for row, triple in zip(bound, self.triples) if tuple(row.get(slot, slot) for slot in slots) == triple]

    def condition(self):
        a, b = self.chance.sample(["?a", "?b", "?c", "?d"], 2)
        return self.chance.choice([(f"FILTER(!BOUND({a}))", lambda row: a not in row), (f"FILTER({a} != {b})", lambda row: a in row and b in row and row[a] != row[b])])

    def joined(self, depth):
        kind = self.chance.choice(["triple"] * 3 + ["values"] + ["union", "group", "select"] * (depth > 0))
        if kind == "triple":
            return self.pattern()
        if kind == "values":
            return "VALUES (?a ?d) { (<n:1> UNDEF) (UNDEF <n:2>) }", [{"?a": "<n:1>"}, {"?d": "<n:2>"}]
        (text, rows), (other_text, others) = self.group(depth - 1), self.group(depth - 1)
        if kind == "select":
            return f"{{ SELECT ?a ?c {text} }}", [{name: row[name] for name in row.keys() & {"?a", "?c"}} for row in rows]
        return (text, rows) if kind == "group" else (f"{text} UNION {other_text}", rows + others)

    def unfiltered(self, depth):
        texts, rows = [], [{}]
        for _ in range(self.chance.randint(1, 3)):
            keyword = self.chance.choice([""] * 3 + ["OPTIONAL", "OPTIONAL", "MINUS"] * (depth > 0))
            text, others, holds = self.unfiltered(depth - 1) if keyword else (*self.joined(depth), bool)
            texts.append(f"{keyword} {text}")
            if keyword == "MINUS":
                rows = [row for row in rows if not any(holds(other) and row.keys() & other.keys() and compatible(row, other) for other in others)]
            else:
                matches = ([row | other for other in others if compatible(row, other) and (not keyword or holds(row | other))] for row in rows)
                rows = [found for row, own in zip(rows, matches) for found in own or [row] * bool(keyword)]
        condition, holds = self.condition() if self.chance.random() < 0.3 else ("", lambda row: True)
        return f"{{ {condition} {' '.join(texts)} }}", rows, holds

    def group(self, depth):
        text, rows, holds = self.unfiltered(depth)
        return text, list(filter(holds, rows))


class QueryTest(CommandLineTest):
    def setUp(self):
        super().setUp()
        self.lodgraph("prepare", "--from-file", "d", self.write("d.ttl", DATA))

    def ask(self, text, *words, name="d", **options):
        return self.lodgraph("query", name, "-", *words, stdin=PREFIXES + text, **options)

    def rows(self, text, *words, **options):
        return [line.replace("http://e.org/", "").split("\t") for line in self.ask(text, "--format", "tsv", *words, **options).stdout.split("\n")[1:-1]]

    def test_expressions(self):
        def values(expressions):
            selected = " ".join(f"({expression or '?none'} AS ?v{number})" for number, expression in enumerate(expressions))
            return dict(zip(EXPRESSIONS, *self.rows(f"SELECT {selected} {{}}")))

        self.assertEqual(values(EXPRESSIONS), values(EXPRESSIONS.values()))

    def test_random_patterns_have_the_solutions_of_the_algebra(self):
        chance = random.Random(8)
        triples = sorted({(f"<n:{chance.randrange(4)}>", chance.choice(["<n:0>", "<p:1>", "<p:2>"]), f"<n:{chance.randrange(5)}>") for _ in range(14)})
        self.lodgraph("prepare", "--from-file", "r", self.write("r.nt", 2 * ntriples(triples)), "--keep-duplicates")
        with_answers = 0
        for number in range(120):
            text, expected = RandomGroups(chance, triples).group(2)
            found = self.rows(f"SELECT ?a ?b ?c ?d {{ GRAPH :g {text} }}" if number % 3 == 0 else f"SELECT ?a ?b ?c ?d {text}", "--named", "http://e.org/g=r.nt", name="r")
            self.assertEqual(collections.Counter(map(tuple, found)), collections.Counter(tuple(row.get(name, "") for name in ("?a", "?b", "?c", "?d")) for row in expected), text)
            with_answers += bool(expected)
        self.assertGreater(with_answers, 50)

    def test_paths_groups_and_modifiers(self):
        integer = '"{}"^^<http://www.w3.org/2001/XMLSchema#integer>'.format
        for text, expected in {
            "SELECT ?x { :a :knows+ ?x FILTER isIRI(?x) } ORDER BY DESC(?x)": [["<c>"], ["<b>"]],
            "SELECT ?x { ?x :knows/:knows?/^:knows :b } ORDER BY ?x OFFSET 1 LIMIT 5": [["<a>"], ["<b>"]],
            "SELECT DISTINCT ?x { ?x (:knows|!(:knows|:name))* -4 } ORDER BY ?x OFFSET 1 LIMIT 1": [["<b>"]],
            "SELECT ?s (COUNT(*) AS ?n) { ?s :knows [] } GROUP BY ?s HAVING (COUNT(*) > 1)": [["<a>", integer(2)]],
            "SELECT (SUM(?v) AS ?s) (MIN(?v) AS ?m) (GROUP_CONCAT(DISTINCT 1; SEPARATOR='|') AS ?c) { ?x :age ?v }": [[integer(26), integer(-4), '"1"']],
            "SELECT (COUNT(*) AS ?n) (AVG(?y) AS ?a) { ?x :none ?y }": [[integer(0), integer(0)]],
            "SELECT ?x { ?x :knows :c FILTER NOT EXISTS { ?y :knows ?x } }": [["<a>"]],
            "SELECT ?j (SUM(?k) AS ?n) { ?x :age ?v } GROUP BY (?v + 1 AS ?k) (2 * ?k AS ?j) ORDER BY ?j": [[integer(-6), integer(-3)], [integer(62), integer(31)]],
            "SELECT ?x (IF(EXISTS { ?y :knows ?x }, 1, 0) AS ?e) { ?x :age ?v } GROUP BY ?x ORDER BY ?x": [["<a>", integer(0)], ["<b>", integer(1)]],
            "SELECT ?o { VALUES ?o { :b :c } FILTER EXISTS { ?x :age 30 MINUS { ?x :knows ?w FILTER(?o = :b) } } }": [["<c>"]],
            "SELECT ?v { [ :age ?v ] FILTER(?v > 0) }": [[integer(30)]],
            "SELECT (YEAR(MAX(?d)) AS ?y) { VALUES ?d { '2001-01-01'^^xsd:date '2020-01-01T00:00:00'^^xsd:dateTime } }": [[integer(2020)]],
            "SELECT (COUNT(DISTINCT *) AS ?n) { ?s :knows [] }": [[integer(3)]],
            "SELECT (COUNT(DISTINCT *) AS ?n) { ?s :knows/^:knows ?s }": [[integer(3)]],
            f"SELECT ?x {{ :c {''.join(f':p{number}|' for number in range(500))}^:knows ?x }} ORDER BY ?x": [["<a>"], ["<b>"]],
            "SELECT DISTINCT ?n { :a ?p [] . ?p :name ?n }": [['"knows"']],
        }.items():
            self.assertEqual(self.rows(text), expected, text)

    def test_a_hub_has_the_same_edges_each_time_that_a_join_leads_to_it(self):
        edges = {"all": range(1500), "some": range(0, 1500, 100), "spread": [7], "none": []}
        triples = [("<n:hub>", f"<p:{name}>", f"<n:{number}>") for name, numbers in edges.items() for number in numbers]
        triples += [(f"<n:{number}>", "<p:spread>", f"<n:{number}>") for number in range(500)] + [("<n:0>", "<p:none>", "<n:0>")]
        self.lodgraph("prepare", "--from-file", "h", self.write("h.nt", 2 * ntriples(triples)), "--keep-duplicates")
        for name, numbers in edges.items():
            rows = self.rows(f"SELECT ?o {{ VALUES ?s {{ <n:hub> <n:hub> }} OPTIONAL {{ ?s <p:{name}> ?o }} }}", name="h")
            self.assertEqual(sorted(rows), sorted(2 * ([[f"<n:{number}>"] for number in numbers] or [[""]])), name)

    def test_a_graph_is_found_by_a_name_that_is_bound(self):
        named = [word for name in "gh" for word in ("--named", f"http://e.org/{name}={self.write(name + '.nt', f'<n:s> <n:p> <n:{name}> .')}")]
        self.assertEqual(self.rows("SELECT ?o { VALUES ?g { :h :none :g } OPTIONAL { GRAPH ?g { ?s ?p ?o } } }", *named), [["<n:h>"], [""], ["<n:g>"]])

    def test_computed_values_outlive_their_rows_where_they_are_held(self):
        each = "VALUES ?v { 3 1 2 1 } BIND(STR(?v + 100) AS ?x)"
        for text, expected in {
            f"SELECT DISTINCT ?x {{ {each} }}": "103 101 102", f"SELECT ?x {{ {each} }} ORDER BY CONCAT(?x, '!')": "101 101 102 103",
            f"SELECT ?x {{ {{ SELECT ?x {{ {each} }} }} }}": "103 101 102 101", f"SELECT ?x {{ {each} }} GROUP BY ?x": "103 101 102",
            f"SELECT (MIN(?x) AS ?m) {{ {each} }}": "101", f"SELECT (SAMPLE(?x) AS ?m) {{ {each} }}": "103",
            f"SELECT (STR(COUNT(DISTINCT ?x)) AS ?n) {{ {each} }}": "3", f"SELECT (STR(COUNT(DISTINCT *)) AS ?n) {{ {each} }}": "3",
            f"SELECT ?x {{ {each} MINUS {{ VALUES ?w {{ 7 2 }} BIND(STR(?w + 100) AS ?x) }} }}": "103 101 101",
        }.items():
            self.assertEqual(" ".join(row[0].strip('"') for row in self.rows(text)), expected, text)
        self.assertEqual(self.ask(f"CONSTRUCT {{ :s :p ?x }} {{ {each} }}").stdout.count("\n"), 3)

    def test_a_limit_keeps_the_first_rows_of_the_whole_order(self):
        text = "SELECT ?a ?c ?f ?l { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?n ?o } ORDER BY DESC(?o) STR(?e) ?l"
        self.assertEqual(self.rows(text + " OFFSET 900 LIMIT 300"), self.rows(text)[900:1200])

    def test_computed_values_take_no_memory_and_a_timeout_ends_the_query(self):
        def product(count):
            return " ".join(f"?s{i} ?p{i} ?o{i} ." for i in range(count))

        text = " ".join(f"STR(?s{i}), STR(?p{i}), COALESCE(STR(?o{i}), ''), " for i in range(5))
        long = f"SELECT (STR(COUNT(*)) AS ?n) {{ {product(5)} BIND(CONCAT({text} '{'x' * 10_000}') AS ?x) }}"
        self.assertEqual(self.rows(long, "--memory", "64M"), [['"59049"']])
        endless = self.ask(f"SELECT (COUNT(*) AS ?n) {{ {product(20)} }}", "--timeout", "1", "-o", "out.txt", status=1)
        self.assertIn("stopped by --timeout", endless.stderr)
        self.assertNotIn("out.txt", self.files())

    def test_each_form_in_each_format(self):
        select = "SELECT ?name ?age ?none { ?x :name ?name ; :age ?age } ORDER BY ?age"
        self.assertEqual(self.ask(select, "--format", "csv").stdout, 'name,age,none\r\n"\'=Bob, ""B""",-4,\r\nAnn,30,\r\n')
        self.assertEqual(self.ask(select).stdout, 'name           age  none\n"=Bob, \\"B\\""  -4   -\n"Ann"@en       30   -\n')
        self.assertEqual([row["name"][1:3] for row in sparql_results.from_json(self.ask(select, "--format", "json").stdout)], [('=Bob, "B"', ""), ("Ann", "en")])
        self.assertEqual([self.ask(f"ASK {{ :a :age {age} }}").stdout for age in (30, 31)], ["true\n", "false\n"])
        made = self.ask("CONSTRUCT { ?x :p [] . ?age :p ?x . :s :p :o } { ?x :age ?age }").stdout
        self.assertEqual(self.measure("-", stdin=made)["n"], 6)
        self.assertEqual(made.count("\n"), 3)

    def test_a_mistake_has_its_place_and_a_missing_construct_its_name(self):
        for text, message in {
            "SELECT * {\r\n ?é ?p }": ":3:8: expected a variable or a term, and found '}'", "SELECT * { ?s ?p 'a }": ":2:18: this string does not end",
            "SELECT * { ?s rdf:type ?o }": "add PREFIX rdf:", "SELECT ?s (COUNT(*) AS ?n) { ?s ?p ?o }": "?s is neither in GROUP BY",
            "DESCRIBE :a": "DESCRIBE is not supported", "SELECT * FROM :g {}": "FROM is not supported", "ASK { SERVICE :s {} }": "SERVICE is not supported",
            "ASK { FILTER SUBSTR('a') }": "SUBSTR takes 2 or 3 arguments", "ASK { FILTER bound(1) }": "bound takes one variable",
            "ASK { FILTER(md5('a')) }": "MD5 is not supported", "ASK { FILTER :f(1) }": "the function <http://e.org/f> is not supported",
            r"ASK { FILTER REGEX('a', '\\P{IsGreek}') }": "Unicode blocks", "INSERT DATA {}": "INSERT is not supported", "ASK " + "{" * 100_000: "which is the limit", "ASK { FILTER(" + "1+" * 100_000: "which is the limit",
        }.items():
            self.assertIn(message, self.ask(text, status=1).stderr)

    def test_the_index_follows_the_graph_and_heals(self):
        index = self.folder / "dumps/d/query-index.lodgraph"
        self.assertFalse(index.exists())
        question = "SELECT ?x { ?x :knows :b }"
        self.assertEqual(self.rows(question), [["<a>"]])
        self.lodgraph("prepare", "--from-file", "d", self.write("d.ttl", DATA.replace(":a ", ":z ")))
        self.assertEqual(self.rows(question), [["<z>"]])
        whole = index.read_bytes()
        for place in [20, *range(4096, len(whole), 4096)]:
            index.write_bytes(whole[:place] + b"\xAA" + whole[place + 1:])
            self.assertEqual(self.rows(question), [["<z>"]])


class CountsByPredicate(CommandLineTest):
    def test_count_each_triple_once(self):
        self.write("g.nt", "<urn:a> <urn:p> <urn:q> .\n" * 2 + "<urn:b> <urn:p> <urn:a> .\n<urn:a> <urn:q> <urn:a> .\n")
        for words in (), ("--keep-duplicates",):
            self.lodgraph("prepare", "--from-file", "g", "g.nt", *words)
            for pattern, rows in ("?s ?p ?o", ["urn:p,2", "urn:q,1"]), ("?s ?p ?s", ["urn:q,1"]), ("<urn:b> ?p ?o", ["urn:p,1"]):
                done = self.lodgraph("query", "g", "-", "--format", "csv", stdin=f"SELECT ?p (COUNT(*) AS ?n) {{ {pattern} }} GROUP BY ?p ORDER BY ?p")
                self.assertEqual(done.stdout.split()[1:], rows)
