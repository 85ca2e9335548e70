"""`lodgraph report`: the files that it writes, and what a browser makes of them."""
import collections
import csv
import html
import itertools
import json
import math
import random
import re
import statistics
import unittest
import xml.dom.minidom

from browser import CHROMIUM, Browser
from harness import RDF, SHARED, CommandLineTest, needs_shared, triples
from web import Web

MARKUP = "</noscript></script><img src=x onerror=alert(1)><!--\"'&amp;"


def skewed(seed, statements):
    """A graph with hubs, cycles, classes, languages and datatypes."""
    chance = random.Random(seed)
    lines = ['<http://e.org/v0> <http://e.org/label> "nul"@nl .',
             '<http://e.org/v0> <http://e.org/size> "1"^^<http://www.w3.org/2001/XMLSchema#integer> .']
    size = statements // chance.randint(2, 6)
    lines += [f"<http://e.org/v{i}> <{RDF}type> <http://e.org/C{i % (1 + seed % 3)}> ." for i in range(size // 2)]
    lines += [f"<http://e.org/v{chance.randrange(size)}> <http://e.org/p{chance.randrange(3)}> "
              f"<http://e.org/v{int(size * chance.random() ** 3)}> ." for _ in range(statements)]
    return "\n".join(lines) + "\n"


def spearman(pairs):
    def ranks(values):
        return [sum(other < value for other in values) + values.count(value) / 2 for value in values]
    columns = [list(column) for column in zip(*(pair for pair in pairs if None not in pair))]
    if not columns or len(columns[0]) < 3 or any(len(set(column)) == 1 for column in columns):
        return None
    return statistics.correlation(*map(ranks, columns))


class ReportTest(CommandLineTest):
    def prepare(self, graphs, *words):
        sources = [("--from-file", name, self.write(f"in/{len(self.files())}.nt", text)) for name, text in graphs.items()]
        self.lodgraph("prepare", *itertools.chain(*sources), *words)

    def report(self, *words, **options):
        return self.lodgraph("report", "-o", "-", *words, **options).stdout

    def files(self):
        return [name for name in super().files() if not name.startswith("connectivity/")]

    def read(self, name):
        return (self.folder / name).read_text()


class Files(ReportTest):
    def test_a_report_follows_prepare_and_gives_the_same_bytes_again(self):
        self.prepare({"a": skewed(1, 200), "b": triples(3)})
        self.assertIn("No results are stored", self.report("--stored-only"))
        first = self.report()
        self.assertNotIn("No results are stored", first)
        self.lodgraph("report", "--threads-openmp", "1")
        self.assertEqual(self.read("report.html"), first)
        self.assertEqual(self.report("--stored-only"), first)

    def test_a_view_is_named_and_measured_apart(self):
        self.prepare({"a": triples(3) + '<http://e.org/s0> <http://e.org/p> "x" .\n'})
        self.assertIn("<dt>Edges<dd><b>4</b>", self.report())
        narrowed = self.report("--without-literals")
        self.assertIn("<dt>Edges<dd><b>3</b>", narrowed)
        self.assertIn("without literals", narrowed)

    def test_a_view_that_leaves_nothing_does_not_spoil_the_next_report(self):
        self.prepare({"a": '<http://e.org/s> <http://e.org/p> "x" .\n', "b": triples(2)})
        self.assertIn("<dt>Edges<dd><b>2</b>", self.report("--without-literals", status=None))
        self.assertIn("<dt>Edges<dd><b>1</b>", self.report())

    def test_nothing_to_report_is_an_error(self):
        self.assertIn("has no dataset", self.lodgraph("report", status=1).stderr)
        self.assertEqual(self.files(), [])
        self.prepare({"abc": triples(1)})
        self.assertIn("did you mean 'abc'", self.lodgraph("report", "abd", status=2).stderr)
        self.assertIn("no dataset is selected", self.lodgraph("report", "--status", "failed", status=1).stderr)

    def test_a_site_has_each_datasets_files_under_safe_names(self):
        names = ["a", "A", "../../out", "index.html"]
        self.prepare({name: skewed(1, 100) for name in names})
        before = self.files()
        self.lodgraph("report", "--split", "site")
        self.assertEqual([name for name in self.files() if not name.startswith("site/")], before)
        pages = sorted(self.folder.glob("site/datasets/*/index.html"))
        self.assertEqual(len({page.parent.name.lower() for page in pages}), len(names))
        for page in [self.folder / "site/index.html", *pages]:
            for link in re.findall(r'<a href="([^"#]+)', page.read_text()):
                self.assertTrue((page.parent / link.replace("%2B", "+")).is_file(), link)
        for page in pages:
            record = json.loads((page.parent / "measures.json").read_text())
            (analysed,) = self.records("analysis", "--from-file", record["name"], "--skip-features", "plots")
            self.assertEqual({name: record[name] for name in analysed}, analysed)
            self.assertEqual(sum(row["vertices"] for row in record["degree_distribution"]), record["n"])
            self.assertEqual((page.parent / "void.ttl").read_text(), self.lodgraph("export", record["name"], "--to", "void").stdout)
            self.assertEqual(len([xml.dom.minidom.parse(str(plot)) for plot in page.parent.glob("*.svg")]), 6)

    def test_other_peoples_files_stay_and_our_stale_ones_go(self):
        self.prepare({"a": triples(1), "b": triples(2), "c": triples(3)})
        for name, words in (("report.html", ()), ("s1/index.html", ("--split", "s1")), ("s2/datasets/c/void.ttl", ("--split", "s2"))):
            self.write(name, "mine")
            before = self.files()
            self.assertIn("is in the way", self.lodgraph("report", *words, status=1).stderr)
            self.assertEqual((self.read(name), self.files()), ("mine", before))
        self.lodgraph("report", "-o", "report.html", "--split", "site")
        self.assertIn("<article", self.read("report.html"))
        self.write("site/datasets/b/degree.svg", "mine")
        self.lodgraph("report", "a", "--split", "site")
        self.assertEqual([name for name in self.files() if name.startswith("site/datasets/") and "/a/" not in name],
                         ["site/datasets/b/degree.svg"])
        self.assertFalse((self.folder / "site/datasets/c").exists())

    def test_no_path_or_credential_is_published(self):
        web = Web(self)
        url = web.serve("/d.ttl", '<#s> <p> <o> . <#s> a <#C> . <#s> <p> <http://e.org/?own=kept> .')
        private = lambda url: url.replace("//", "//alice:hunter2@") + "?format=ttl&k=sesame"
        self.write("my secrets/dump/part.nt", triples(200) + "<http://e.org/a> /b .\n")
        self.write("list.csv", f"name,url,homepage\nfetched,{private(url)},{private(url + 'h')}\nlost,{private(url + 'x')},\n")
        self.lodgraph("catalog", "import", "list.csv")
        self.lodgraph("catalog", "add", "local", self.folder / "my secrets/dump")
        self.lodgraph("catalog", "add", "page", self.write("my secrets/page.nt", "<html><body>Sorry</body></html>"))
        self.lodgraph("prepare", "--from-db", status=1)
        self.lodgraph("report", "-o", "site.html", "--split", "site")
        published = "".join(self.read(name) for name in self.files() if name.startswith("site"))
        for secret in ("alice", "hunter2", "sesame", "my secrets", "my%20secrets", self.folder.name):
            self.assertEqual(re.findall(f".{{0,80}}{secret}.{{0,40}}", published), [])
        for kept in (f"{url}?format=ttl&k=…", "?own=kept", "<li>dump/part.nt:201: ", "<http://e.org/a> /b .", "page.nt:1"):
            self.assertIn(kept, html.unescape(self.read("site.html")))

    def test_the_fitted_law_is_drawn_where_the_fit_says(self):
        self.prepare({"a": skewed(4, 3000)})
        self.lodgraph("report", "--split", "site")
        record, svg = json.loads(self.read("site/datasets/a/measures.json")), self.read("site/datasets/a/degree.svg")
        path = lambda name: [float(number) for number in re.findall(r"[\d.]+", re.search(f'class="{name}"[^>]*? d="([^"]*)', svg)[1])]
        grid = re.search(r'class="grid" d="([^"]*)', svg)[1]
        xs, ys = ([float(at) for at in re.findall(pattern, grid)] for pattern in (r"M([\d.]+) \d+V", r" ([\d.]+)H"))
        x_labels, y_labels = (re.findall(f'"{anchor}">10<tspan[^>]*>(\\d+)', svg) for anchor in ("middle", "end"))
        x1, y1, x2, y2 = (int(labels[0]) + (pixel - lines[0]) / (lines[1] - lines[0])
                          for pixel, (lines, labels) in zip(path("line"), [(xs, x_labels), (ys, y_labels)] * 2))
        dmin = record["powerlaw_exponent_degree_dmin"]
        tail = sum(row["vertices"] for row in record["degree_distribution"] if row["degree"] >= dmin)
        self.assertAlmostEqual(x1, math.log10(dmin), delta=0.01)
        self.assertAlmostEqual(y1, math.log10(tail), delta=0.01)
        self.assertAlmostEqual((y2 - y1) / (x2 - x1), 1 - record["powerlaw_exponent_degree"], delta=0.02)

    def test_a_baseline_is_read_however_it_was_saved(self):
        self.prepare({"a": triples(1500)}, "--like-lodcc")
        report = lambda text: self.report("--baseline", self.write("base.csv", text))
        plain = report("name,n,avg_degree,fill\na,3000,1.125,2.5E-06\nb,1234,0.5,\n")
        self.assertIn("−11.1%", plain)
        for text in ('"name","n","avg_degree","fill"\r\n"a",3000,"1,125","2,5E-06"\r\n"b",1234,"0,5",NULL\r\n',
                     "\ufeffResults\n\nName;N;Avg. Degree;FILL\nA;3.000;1,125;2,5e-6\n;;;\nb;1.234;0,5;-\nTotal;4.234;;\n",
                     "fill\tmean_degree\tn\tdataset\r0.0000025\t1.125\t3,000\ta\r\t0.5\t1 234\tb"):
            self.assertEqual(report(text), plain, text)
        for text, cause in (("title,size\na,1\n", "needs a header"), ("name,n\n", "no row"), ("name,n\na,3x\n", "'3x', the n of 'a', is not"),
                            ("name,fill\na,0,5\n", "more cells than the header"), ('name,fill\na,"1,234"\n', "two ways"),
                            ('name,n\na,1\n"b,2\n', "a quote is out of place"), (b"name,n\n\xe9,1\n", "line 2 is not UTF-8")):
            done = self.lodgraph("report", "--baseline", self.write("base.csv", text), status=1)
            self.assertRegex(done.stderr, "base.csv: .*" + cause)


@unittest.skipUnless(CHROMIUM, "Chromium is absent")
class InBrowser(ReportTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def show(self, *words, status=0, **options):
        self.lodgraph("report", *words, status=status)
        self.browser.open(self.folder / "report.html", **options)
        return self.browser

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])

    def prepare_many(self, count):
        """Every degree of the first is 1, so it has no power law."""
        self.prepare({"d0": triples(30)} | {f"d{i}": skewed(i, 40 + 150 * (i * 7 % 11)) for i in range(1, count)})
        self.sql("UPDATE datasets SET domain = iif(name GLOB '*[12]', 'life_sciences', 'media'), title = 'Title of ' || name || '.'")

    def test_a_profile_says_what_the_dump_has(self):
        self.write("dump/a.nt", skewed(3, 300) + "no statement\n<http://e.org/a b> <http://e.org/p0> <http://e.org/v0> .\n")
        self.write("dump/README.txt", "Hello")
        self.lodgraph("prepare", "--from-file", "a", "dump")
        self.sql("UPDATE datasets SET licence = 'https://creativecommons.org/licenses/by/4.0/'")
        page, record = self.show(), self.measure("dump")
        tiles = dict(page.each(".tiles div", "[e.firstChild.textContent, e.querySelector('b').textContent]"))
        self.assertEqual((tiles["Vertices"], tiles["Edges"], tiles["Classes"]), (str(record["n"]), str(record["m"]), "1"))
        self.assertEqual(len(page.each(".charts svg")), 6)
        edges = [line.split(" ")[:3] for line in set(self.converted("dump").splitlines())]
        predicates = collections.Counter(edge[1].strip("<>").replace(RDF, "rdf:") for edge in edges)
        self.assertEqual({row[0]: int(row[1]) for row in page.rows(".top_predicates")}, predicates)
        self.assertEqual((page.rows(".top_languages"), page.rows(".top_patterns")[0][0]), ([["nl", "1"]], "http://e.org/C0"))
        self.assertEqual(len(page.rows(".top_by_degree")), 10)
        page.click(".lists input")
        self.assertEqual(len(page.rows(".top_by_degree")), 20)
        facts = dict(page.each(".facts dt", "[e.textContent, e.nextSibling.textContent.split(' ')[0]]"))
        self.assertEqual([facts[name] for name in ("Sources", "Rejected", "Repaired", "Skipped")], ["dump", "1", "1", "1"])
        self.assertEqual(page.each(".facts a", "e.href"), ["https://creativecommons.org/licenses/by/4.0/"])
        self.assertRegex(page.each(".rejections li")[0], r"^dump/a.nt:\d+: .*no statement$")

    def test_tables_plots_and_correlations_across_datasets(self):
        self.prepare_many(8)
        page = self.show()
        records = {record["name"]: record for record in self.records("catalog", "results")}
        names = lambda: [row[0] for row in page.rows("#datasets")]
        page.click("#datasets th:nth-child(4)")
        self.assertEqual(names(), sorted(records, key=lambda name: -records[name]["m"]))
        page.enter("#add-column", "powerlaw_exponent_in_degree")
        for sign in (-1, 1):
            page.click("#datasets th:last-child")
            self.assertEqual(names(), sorted(set(records) - {"d0"}, key=lambda name: sign * records[name]["powerlaw_exponent_in_degree"]) + ["d0"])
        for query, found in (("LIFE sci", ["d1", "d2"]), ("title d3.", ["d3"]), ("nowhere", [])):
            page.enter("#search", query)
            self.assertEqual(sorted(names()), found)

        sizes = [[records[name][measure] for name in ("d1", "d2")] for measure in ("n", "m")]
        self.assertEqual(page.rows("#domains")[0], ["life sciences", "2"] + [f"{size:,}" for pair in sizes for size in (max(pair), (sum(pair) + 1) // 2)])

        data = page.value("data")
        rho = {(a, b): spearman([(record[a], record[b]) for record in records.values()])
               for a, b in itertools.combinations_with_replacement(data["correlated"], 2)}
        rho |= {(b, a): value for (a, b), value in rho.items()}
        self.assertIn("powerlaw_exponent_degree", data["correlated"])
        for a, row in zip(data["correlated"], data["rho"]):
            for b, value in zip(data["correlated"], row):
                self.assertAlmostEqual(value, rho[a, b], delta=0.00051, msg=(a, b))
        groups = [row[0].replace("−", "").split() for row in page.rows("#correlations")]
        self.assertTrue(any({"var_in_degree", "stddev_in_degree"} <= set(group) for group in groups))
        clusters = groups + [[name] for name in data["correlated"] if not any(name in group for group in groups)]
        weakest = lambda group: min(abs(rho[pair] or 0) for pair in itertools.combinations(group, 2))
        self.assertGreater(min(map(weakest, groups)), 0.9 - 1e-9)
        self.assertLess(max(weakest(a + b) for a, b in itertools.combinations(clusters, 2)), 0.9 + 1e-9)

        pair = ("max_degree", "powerlaw_exponent_degree")
        page.click("#heat-map .matrix", *((data["correlated"].index(name) + 0.5) / len(data["correlated"]) for name in pair))
        self.assertEqual(page.each("#scatter select", "e.value"), list(pair))
        points = page.each("#scatter-plot a", "[e.textContent.split('\\n')[0], e.lastChild.cx.baseVal.value, -e.lastChild.cy.baseVal.value]")
        self.assertEqual(len(points), 7)
        for axis, measure in enumerate(pair, 1):
            self.assertAlmostEqual(spearman([(point[axis], records[point[0]][measure]) for point in points]), 1)

    def test_the_cloud_and_the_overlap_matrix(self):
        link = "<http://e.org/s0> <http://www.w3.org/2002/07/owl#sameAs> <http://e.org/s9> .\n"
        self.prepare({"a": triples(3), "<b>": triples(2, 1), "c": triples(1, 9) + link, "apart": triples(1, 20)})
        self.assertEqual(self.show("--stored-only").each("#cloud"), [])
        page = self.show()
        pairs = ["a and c: 1", "a and <b>: 4"]
        self.assertEqual(page.each("#cloud text"), ["<b>", "a", "c"])
        self.assertEqual(page.each("#cloud path"), pairs)
        self.assertEqual(page.each("#overlap-matrix .count"), ["1", "1", "4", "4"])

    def test_a_long_report_lays_out_a_dataset_when_it_is_wanted(self):
        self.prepare({f"d{i}": triples(i + 1) for i in range(21)})
        page = self.show()
        self.assertEqual(page.each("article h2"), [])
        page.click('#datasets a[href="#dataset-d1"]')
        self.assertEqual((page.each("article h2"), len(page.each("article svg"))), (["d1"], 6))
        page.open(self.folder / "report.html", "#dataset-d20")
        self.assertEqual(page.each("article h2", "[e.textContent, e.getBoundingClientRect().y < innerHeight]"), [["d20", True]])
        page.open(self.folder / "report.html", scripts=False)
        self.assertEqual(len(page.each("article h2")), 21)

    def test_markup_stays_text(self):
        literal = json.dumps(MARKUP)
        self.prepare({MARKUP: f"<http://e.org/s> <http://e.org/p> {literal} .\n" + triples(200) + MARKUP + "\n"}
                     | {f"d{i}": triples(i + 1) for i in range(20)})
        self.sql("UPDATE datasets SET title = ?1, domain = ?1, licence = 'javascript:alert(1)', homepage = 'http://e.org/' || ?1", MARKUP)
        self.sql("UPDATE steps SET status = 'failed', cause = ?1, error = ?1 WHERE dataset = 2", MARKUP)
        quoted = MARKUP.replace('"', '""')
        baseline = self.write("<b>.csv", f'name,domain,n\n"{quoted}",x,1\n"x{quoted}","{quoted}",2\n')
        self.lodgraph("report", "-o", "long.html", "--split", "site", "--baseline", baseline)
        self.lodgraph("report", MARKUP, "d0", "-o", "short.html", "--baseline", baseline)
        (slug,), = self.sql("SELECT folder FROM datasets WHERE name = ?", MARKUP)
        page = self.browser
        for name in ("long.html", "short.html", "site/index.html", f"site/datasets/{slug}/index.html"):
            page.open(self.folder / name, "#dataset-" + slug)
            self.assertEqual(page.value("document.querySelectorAll('img, [onerror], a[href^=javascript]').length"), 0, name)
            self.assertEqual(page.complaints(), [])
            self.assertIn(MARKUP, page.each("#datasets td a, article h2"))
            if name != "site/index.html":
                self.assertIn(MARKUP, page.each(".rejections li")[0])
                self.assertIn("javascript:alert(1)", page.each(".facts dd"))
        self.prepare({"small": f"<http://e.org/s> <http://e.org/p> {literal} .\n"})
        self.assertIn(literal, self.show("small").each(".top_by_degree td"))
        self.assertIn(MARKUP, xml.dom.minidom.parse(str(self.folder / f"site/datasets/{slug}/degree.svg")).documentElement.getAttribute("aria-label"))

    def test_failures_are_grouped_by_cause_and_keep_what_is_stored(self):
        self.prepare({name: triples(2) for name in ("good", "gone", "killed", "damaged")})
        self.lodgraph("analysis", "--from-file", "gone", "killed", "--features", "degree")
        self.sql("UPDATE steps SET status = 'failed', cause = 'out of memory', error = 'x' WHERE step = 'analysis' "
                 "AND dataset = (SELECT id FROM datasets WHERE name = 'killed')")
        (self.folder / "dumps/gone/graph.lodgraph").unlink()
        with open(self.folder / "dumps/damaged/graph.lodgraph", "r+b") as graph:
            graph.truncate(100)
        for name in ("page1", "page2"):
            self.lodgraph("prepare", "--from-file", name, self.write("page.nt", "<html></html>"), status=1)
        page = self.show("-o", "report.html", "--split", "site", status=1)
        causes = page.each(".cause", "[e.firstChild.firstChild.textContent.trim(), ...[...e.querySelectorAll('a')].map(a => a.text)]")
        self.assertEqual(causes[0], ["not RDF", "page1", "page2"])
        self.assertEqual(sorted(cause[1] for cause in causes[1:]), ["damaged", "gone", "killed"])
        self.assertEqual({row[0]: row[2] for row in page.rows("#datasets")},
                         {"good": "4", "gone failed": "4", "killed failed": "4", "damaged failed": "–", "page1 failed": "–", "page2 failed": "–"})
        self.assertEqual([path.parent.name for path in sorted(self.folder.glob("site/datasets/*/void.ttl"))], ["good", "killed"])

    def test_a_baseline_shows_what_changed_is_gone_and_is_new(self):
        self.prepare({"same": triples(3), "twice": triples(5) * 2, "new": triples(1), "unchosen": triples(1)}, "--like-lodcc")
        self.prepare({"set": triples(4)})
        self.lodgraph("catalog", "add", "listed", "in/0.nt")
        self.write("base.csv", 'id,name,n,m,fill\n1,same,6,3,"8,33E-02"\n2,twice,10,8,\n3,twice,20,10,\n4,set,1,1,\n'
                               "5,gone,100,100,\n6,unchosen,2,1,\n7,listed,7,7,\n")
        words = ("same", "twice", "new", "set", "listed", "--baseline", "base.csv")
        page = self.show(*words)
        self.assertEqual(page.rows("#changed"), [["same", "6", "6", "same", "3", "3", "same", "0 of 3"],
                                                 ["twice id 2", "10", "10", "same", "8", "10", "+25.0%", "1 of 2"],
                                                 ["twice id 3", "20", "10", "−50.0%", "10", "10", "same", "1 of 2"]])
        self.assertEqual((page.each("#new li"), page.each("#not-comparable li")), (["new"], ["set"]))
        self.assertIn("--like-lodcc", page.each("#not-comparable p")[0])
        self.assertEqual([(row[0], row[-1]) for row in page.rows("#gone")], [("gone", "not in the catalog"), ("listed", "not measured yet")])
        self.assertEqual(page.rows("#dataset-set .against")[0], ["n", "8", "57"])  # above 4 of 7
        self.assertEqual(page.rows("#dataset-same .against")[0], ["n", "6", "36", "6", "same"])  # above 2, and tied with 1
        self.assertEqual(self.show(*words, "--without-literals").rows("#changed"), [])

    @needs_shared
    def test_the_study_as_a_baseline(self):
        study = SHARED / "catalogs/study-2017-results.csv"
        self.prepare({"getty-tgn": skewed(1, 3000), "other": triples(2)}, "--like-lodcc")
        page = self.show("--baseline", study)
        self.assertEqual(([row[0] for row in page.rows("#changed")], len(page.rows("#gone"))), (["getty-tgn id 995", "getty-tgn id 1901"], 278))
        published = list(csv.DictReader(study.read_text().splitlines()))
        (record,) = self.records("catalog", "results", "getty-tgn")
        rows = page.each("#dataset-getty-tgn .against tbody tr", "[e.cells[0].textContent, Number(e.cells[2].dataset.value)]")
        self.assertEqual(len(rows), 29)
        for measure, percentile in rows:
            cells = [row[measure.replace("mean_degree", "avg_degree")] for row in published]
            values = [float(cell.replace(",", ".")) for cell in cells if cell not in ("-", "NULL")]
            below = sum(value < record[measure] for value in values) + values.count(record[measure]) / 2
            self.assertAlmostEqual(percentile, 100 * below / len(values), delta=0.2, msg=measure)

    def test_dark_mode_and_print(self):
        self.prepare_many(3)
        self.lodgraph("report")
        page = self.browser
        for scheme, media, is_dark in (("light", "screen", False), ("dark", "screen", True), ("dark", "print", False)):
            page.open(self.folder / "report.html", scheme=scheme, media=media)
            colours = page.each("body", "getComputedStyle(e).backgroundColor") + page.each(".charts text", "getComputedStyle(e).fill")[:1]
            self.assertEqual([int(re.search(r"\d+", colour)[0]) < 128 for colour in colours], [is_dark, not is_dark])
            self.assertEqual(len(page.each("nav, #search")), 2 if media == "screen" else 0)
            self.assertTrue(page.value("document.documentElement.scrollWidth <= innerWidth"))
