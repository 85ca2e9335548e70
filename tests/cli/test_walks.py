"""`walk`, `crawl` and `query --web`."""
import collections
import random
import signal
import subprocess

from linked_data import E, PREFIXES, LinkedDataTest, moved, turtle, typed
from web import Reply, wait_until

RELATED = "dbpprop:associatedActs,dbpprop:pastMembers,owl:sameAs"


class Papers(LinkedDataTest):
    """An author whose papers lie on several hosts, some of which misbehave."""

    def setUp(self):
        super().setUp()
        self.people, journal, slow, broken = (self.web() for _ in range(4))
        papers = [
            journal.serve("/2007", turtle('<#a> dcterms:title "Hash A" . <#b> dcterms:title "Hash B" ; dcterms:creator [ foaf:name "Bo" ] .')) + "#a",
            journal.root + "/2007#b",
            journal.serve("/id/c", moved("../doc/c")),
            slow.serve("/d", typed("application/n-triples", f'<{slow.root}/d> <http://purl.org/dc/terms/title> "Slow D" .\n', delay=0.4)),
            broken.serve("/loop", moved("/pool", 302)), broken.root + "/missing", broken.serve("/error", Reply(b"", 500)),
            broken.serve("/endless", typed("text/turtle", b"# more\n" * 10000, endless=True)),
            broken.serve("/junk", turtle("<a> <b> .")), "mailto:ada@e.org"]
        broken.serve("/pool", moved("/loop", 307))
        journal.serve("/doc/c", turtle('</id/c> dcterms:title "See-other C" . <> foaf:primaryTopic </id/c> .'))
        self.ada = self.people.serve("/ada", moved("/ada.ttl"))
        self.people.serve("/ada.ttl", turtle(f"<ada> foaf:name 'Ada' ; foaf:made {', '.join(f'<{paper}>' for paper in papers)} ."))
        self.journal, self.titles = journal, ['"Hash A"', '"Hash B"', '"See-other C"', '"Slow D"']

    def test_titles_on_the_web_and_in_the_crawl(self):
        done = self.lodgraph("walk", self.ada, "--web", "--path", "foaf:made/dcterms:title", *self.quick())
        self.assertEqual(done.stdout.splitlines(), ["vertex", *self.titles])
        for cause in "more than 10 redirects", "HTTP status 404", "HTTP status 500", "more than 32 MiB", "/junk: line 3", "of which 5 failed":
            self.assertIn(cause, done.stderr)
        requests = self.requests()
        self.assertEqual((len(requests), len(set(requests))), (12, 12))

        self.lodgraph("crawl", "ada", "--from", self.ada, "--depth", 1, *self.quick())
        for path in "foaf:made/dcterms:title", "foaf:made/dcterms:creator", "(foaf:made|dcterms:creator)*/foaf:name", "foaf:made/^foaf:primaryTopic":
            self.assertTrue(self.ends(self.ada, path))
            self.assertEqual(self.ends(self.ada, path), self.ends(self.ada, path, "--dataset", "ada"))
        self.assertEqual([path for web in self.webs for path in web.paths()], [])
        self.assertEqual(self.records("analysis", "--from-db", "ada")[0]["m"], 18)
        self.lodgraph("prepare", "--from-file", "other", self.write("other.nt", f"<{self.ada}> <http://e.org/p> 'x' .".replace("'", '"')))
        self.assertIn(self.ada, self.lodgraph("connectivity", "lookup", self.ada).stdout)

    def test_edges_name_their_documents(self):
        paper = self.journal.root + "/id/c"
        self.lodgraph("crawl", "ada", "--from", self.ada, "--depth", 1, *self.quick())
        edges = self.records("walk", self.ada, "--path", "foaf:made", "--edges", "--web", *self.quick())
        self.assertEqual(edges, self.records("walk", self.ada, "--path", "foaf:made", "--edges", "--dataset", "ada"))
        self.assertEqual([(edge["predicate"].split("/")[-1], edge["document"]) for edge in edges if f"<{paper}>" in edge.values()],
                         [("title>", f"<{self.journal.root}/doc/c>"), ("made>", f"<{self.ada}.ttl>"), ("primaryTopic>", f"<{self.journal.root}/doc/c>")])

    def query(self, text, *words, **options):
        prologue = "PREFIX foaf: <http://xmlns.com/foaf/0.1/> PREFIX dcterms: <http://purl.org/dc/terms/> "
        return self.lodgraph("query", "--web", "-", "--format", "tsv", *self.quick(), *words, stdin=prologue + text, **options).stdout.splitlines()[1:]

    def test_query(self):
        self.assertEqual(self.query(f"SELECT ?t {{ ?p dcterms:title ?t . <{self.ada}> foaf:made ?p }} ORDER BY ?t"), self.titles)
        self.assertEqual(self.query(f"SELECT (STR(COUNT(*)) AS ?n) {{ <{self.ada}> foaf:made ?p FILTER NOT EXISTS {{ ?p dcterms:title ?t }} }}"), ['"6"'])
        for pattern, count in ("MINUS { ?p dcterms:title ?t }", 6), ("{ SELECT ?p { ?p dcterms:title ?t } }", 4):
            self.assertEqual(len(self.query(f"SELECT ?p {{ <{self.ada}> foaf:made ?p {pattern} }}")), count)
        self.assertEqual(self.query(f"SELECT ?d {{ ?d foaf:primaryTopic <{self.journal.root}/id/c> }}"), [f"<{self.journal.root}/doc/c>"])
        self.assertEqual(self.query(f"SELECT ?g {{ <{self.ada}> foaf:made ?p GRAPH ?g {{ ?p dcterms:title 'Hash B' }} }}"), [f"<{self.journal.root}/2007>"])
        self.assertEqual(self.query("SELECT ?n { ?s foaf:name ?n }", "--from", self.ada), ['"Ada"'])
        self.query("SELECT ?n { ?s foaf:name ?n }", status=2)
        self.query(f"SELECT * {{ <{self.people.root}/nobody> ?p ?o }}", status=1)


class Bands(LinkedDataTest):
    """DBpedia's IRIs, mapped to a mirror that answers with 303."""

    def setUp(self):
        super().setUp()
        mirror, chance = self.web(), random.Random(5)
        self.links = {band: sorted(chance.sample(range(30), 4)) for band in range(30)}
        for band, others in self.links.items():
            mirror.serve(f"/resource/B{band}", moved(f"/data/B{band}"))
            mirror.serve(f"/data/B{band}", turtle(
                f'<../resource/B{band}> foaf:name "Band {band}"@en, "Gruppe {band}"@de ; dbp:origin dbr:Town ; dbp:pastMembers dbr:B{others[0]} ;'
                f' dbp:associatedActs {", ".join(f"dbr:B{other}" for other in others[1:])} .'))
        self.on_web = ["--map", f"http://dbpedia.org/={mirror.root}", "--delay", 0]

    def ranking(self, *words):
        words = words if "--dataset" in words else (*words, "--web", *self.on_web)
        return self.records("walk", "dbpedia:B0", "--along", RELATED, *words)

    def all_visits(self, steps):
        paths, visits = collections.Counter([0]), collections.Counter()
        for _ in range(steps):
            paths = sum((collections.Counter({other: count for other in self.links[band]}) for band, count in paths.items()), collections.Counter())
            visits += paths
        return visits

    def test_counts_paths_without_listing_them(self):
        ranking = self.ranking("--steps", 30)
        self.assertEqual({record["label"]: record["visits"] for record in ranking}, {f"Band {band}": count for band, count in self.all_visits(30).items()})
        self.assertEqual(ranking, sorted(ranking, key=lambda record: (-record["visits"], record["vertex"])))
        self.assertNotIn("/resource/Town", self.requests())
        self.assertEqual([record["label"][:6] for record in self.ranking("--language", "DE", "--top", 2)], ["Gruppe"] * 2)
        self.assertIn("lower --steps", self.lodgraph("walk", "dbr:B0", "--along", RELATED, "--steps", 40, "--web", *self.on_web, status=1).stderr)

    def test_random_walks_agree_with_the_crawl(self):
        self.lodgraph("crawl", "bands", "--from", "dbr:B0", "--depth", 30, "--along", RELATED, *self.on_web)
        self.assertNotIn("/resource/Town", self.requests())
        totals = []
        for seed in range(60):
            words = ("--steps", 3, "--keep", 0.5, "--seed", seed)
            ranking = self.ranking(*words, "--dataset", "bands")
            totals.append(sum(record["visits"] for record in ranking))
            if seed < 5:
                self.assertEqual(ranking, self.ranking(*words))
        self.assertGreater(len(set(totals)), 10)
        self.assertAlmostEqual(sum(totals) / len(totals), 2 + 4 + 8, delta=4)
        long = ("--steps", 40, "--keep", "60%")
        self.assertEqual(self.ranking(*long), self.ranking(*long, "--dataset", "bands"))


class Paths(LinkedDataTest):
    def test_ends_are_those_of_sparql(self):
        chance = random.Random(1)
        edges = "".join(f":n{chance.randrange(25)} :{chance.choice('pqr')} :n{chance.randrange(25)} .\n" for _ in range(70))
        self.lodgraph("prepare", "--from-file", "g", self.write("g.ttl", PREFIXES + edges + ":n0 :p :n1 ."))

        def path(depth):
            if depth == 0:
                return chance.choice(["e:p", "e:q", "e:r", "!e:p", "!(e:q|^e:r)"])
            return chance.choice(["({}/{})", "({}|{})", "(^{})", "({}*)", "({}+)", "({}?)"]).format(path(depth - 1), path(chance.randrange(depth)))

        for _ in range(40):
            text = path(3)
            rows = self.lodgraph("query", "g", "-", "--format", "tsv", stdin=f"PREFIX e: <http://e.org/> SELECT DISTINCT ?x {{ e:n0 {text} ?x }}")
            self.assertEqual(self.ends("e:n0", text, "--dataset", "g"), sorted(rows.stdout.split()[1:]), text)

    def test_mistakes_are_named(self):
        self.lodgraph("prepare", "--from-file", "g", self.write("g.ttl", PREFIXES + ":a :p :b ."))
        for words, phrase, status in [("e:a --path e:p", "--dataset NAME or --web", 2), ("e:a --dataset g", "--path, --edges or --along", 2),
                                      ("e:a --dataset g --path e:p/", "--path:1:5", 2), ("e:a --dataset g --path x:p", "'x:' is not declared", 2),
                                      ("e:a --dataset g --along e:p --keep 2", "not a fraction", 2), ("e:c --dataset g --edges", "no vertex <http://e.org/c>", 1)]:
            self.assertIn(phrase, self.lodgraph("walk", *words.split(), *E, status=status).stderr)

    def test_a_frontier_is_fetched_at_once(self):
        """No host answers before all have been asked."""
        start, others = self.web(), [self.web() for _ in range(6)]
        def all_asked():
            return all(any(request.target == "/x" for request in web.requests) for web in others)
        links = ", ".join(f"<{web.serve('/x', turtle(f'<> :v {number} .', waits_for=all_asked))}>" for number, web in enumerate(others))
        self.assertEqual(len(self.ends(start.serve("/", turtle(f"<> :p {links} .")), "e:p/e:v")), 6)

    def test_a_later_document_may_extend_an_earlier_step(self):
        web = self.web()
        web.serve("/b", turtle("<a> :p <c> . <> :v 'b' ."))
        web.serve("/c", turtle("<> :v 'c' ."))
        self.assertEqual(self.ends(web.serve("/a", turtle("<> :p <b> .")), "e:p/e:v"), ['"b"', '"c"'])

    def test_a_chain_and_the_limit_of_documents(self):
        web = self.web()
        for number in range(60):
            web.serve(f"/{number}", turtle(f"<> :p <{number + 1}> ."))
        text = f"SELECT ?x {{ <{web.root}/0> <http://e.org/p>+ ?x }}"
        self.assertEqual(len(self.lodgraph("query", "--web", "-", "--delay", 0, stdin=text).stdout.split()), 1 + 60)
        self.assertEqual(len(self.ends(web.root + "/0", "e:p+", "--max-documents", 10, status=1)), 10)
        self.assertIn("may be incomplete", self.lodgraph("query", "--web", "-", "--max-documents", 10, stdin=text, status=1).stderr)


class Crawls(LinkedDataTest):
    def tree(self, hosts=3, size=40, **options):
        """Document n links to 3n + 1 to 3n + 3."""
        webs = [self.web() for _ in range(hosts)]
        iris = [f"{webs[number % hosts].root}/{number}" for number in range(size)]
        for number in range(size):
            links = "".join(f"<> :p <{iri}> . " for iri in iris[3 * number + 1:3 * number + 4])
            webs[number % hosts].serve(f"/{number}", turtle(f"<> :v _:b . {links}", **options.get(f"n{number}", {})))
        return iris

    def crawled(self, name="c"):
        lines = (self.folder / f"dumps/{name}/crawl.nq").read_text().splitlines()[1:]
        return list(dict.fromkeys(line.split()[-2].strip("<>") for line in lines))

    def test_breadth_first_whatever_the_speed_of_hosts(self):
        iris = self.tree(n1={"delay": 0.3})
        for words, count in [(("--depth", 0), 1), ((), 13), (("--depth", 9, "--max-documents", 7), 7), (("--depth", 9), 40)]:
            self.lodgraph("crawl", "c", "--from", iris[0], "--refresh", *self.quick(), *words)
            self.assertEqual(self.crawled(), iris[:count])
            self.assertEqual(len(self.requests()), count)
        self.assertEqual(self.records("analysis", "--from-db", "c")[0]["n"], 80)  # each has a blank node of its own
        self.assertIn("up to date", self.lodgraph("prepare", "--from-db").stderr)

    def test_a_slow_document_holds_up_no_other_branch(self):
        webs = self.webs
        iris = self.tree(n1={"waits_for": lambda: any(request.target == "/8" for request in webs[2].requests)})
        self.lodgraph("crawl", "c", "--from", iris[0], *self.quick())
        self.assertEqual(self.crawled(), iris[:13])

    def test_resumes_after_a_kill(self):
        iris = self.tree(hosts=1, n20={"waits_for": lambda: killed})
        killed = False
        process = self.start("crawl", "c", "--from", iris[0], "--depth", 9, "--delay", 0, stderr=subprocess.DEVNULL)
        wait_until(lambda: any(request.target == "/20" for request in self.webs[0].requests) and len(self.records("cache")) >= 13)
        process.send_signal(signal.SIGKILL)
        process.wait()
        killed, stored = True, {"/" + record["document"].split("/")[-1] for record in self.records("cache")}
        self.requests()
        self.lodgraph("crawl", "c", "--from", iris[0], "--depth", 9, "--delay", 0)
        self.assertEqual(self.crawled(), iris)
        self.assertEqual(set(self.requests()), {f"/{number}" for number in range(40)} - stored)

    def test_replaces_nothing_else(self):
        iris = self.tree(hosts=1)
        self.lodgraph("prepare", "--from-file", "mine", self.write("g.ttl", PREFIXES + ":a :p :b ."))
        self.assertIn("it is no crawl", self.lodgraph("crawl", "mine", "--from", iris[0], status=1).stderr)
        self.write("dumps/theirs/crawl.nq", "theirs")
        self.assertIn("is in the way", self.lodgraph("crawl", "theirs", "--from", iris[0], status=1).stderr)
        self.lodgraph("crawl", "c", "--from", iris[0], "--depth", 0, "--delay", 0)
        self.assertIn("no dataset was made", self.lodgraph("crawl", "c", "--from", iris[0] + "x", "--delay", 0, status=1).stderr)
        self.assertEqual(self.crawled(), iris[:1])
