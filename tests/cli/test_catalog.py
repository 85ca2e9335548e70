"""Importing catalogs, choosing dumps, and the tables that come out."""
import csv
import gzip
import hashlib
import io
import json
import sqlite3

from harness import SHARED, CommandLineTest, needs_shared, triples
from web import Web

HOST = "http://127.0.0.1:9"  # never requested


class ImportTest(CommandLineTest):
    def imported(self, content, name="catalog", workspace="."):
        self.lodgraph("catalog", "import", self.write(name, content), "--workspace", workspace)
        return self.listing(workspace)

    def listing(self, workspace="."):
        fields = ("title", "domain", "licence", "declared_triples")
        listing = {row["name"]: [*map(row.get, fields)] for row in self.records("catalog", "list", "--workspace", workspace)}
        for row in self.records("download", "--from-db", "--dry-run", "--workspace", workspace):
            if row["action"] == "download":
                listing[row["name"]].append(row["url"].removeprefix(HOST))
        return listing

    def test_lod_cloud(self):
        records = {"a": {"identifier": "a", "title": "A", "domain": "Life sciences", "license": "cc0", "triples": " 1,648,890",
                         "full_download": [{"download_url": f"{HOST}/a.nt"}]},
                   "b/c:d|e": {"triples": 12, "title": {"en": "B"}, "domain": None, "full_download": None}, "B": {"triples": "many"}}
        self.assertEqual(self.imported(gzip.compress(json.dumps(records).encode())), {
            "a": ["A", "life_sciences", "cc0", 1648890, "/a.nt"], "b/c:d|e": ["B", None, None, 12], "B": [None] * 4})

    def test_ckan_and_datapackage(self):
        package = {"name": "a", "title": "A", "identifier": "17", "license_id": "cc0", "extras": [{"key": "triples", "value": "5"}],
                   "resources": [{"url": f"{HOST}/a.nt.gz", "format": "gzip:ntriples"}, {"url": f"{HOST}/q", "format": "api/sparql"}]}
        for number, reply in enumerate(({"success": True, "result": {"results": [package]}}, {"result": package}, {"result": [package]}, package)):
            self.assertEqual(self.imported(json.dumps(reply), workspace=number), {"a": ["A", None, "cc0", 5, "/a.nt.gz"]})

    def test_dcat_and_void(self):
        listing = self.imported(f"""@prefix dcat: <http://www.w3.org/ns/dcat#> . @prefix void: <http://rdfs.org/ns/void#> .
            @prefix dc: <http://purl.org/dc/terms/> . @base <{HOST}/> .
            <ds/a> a dcat:Dataset ; dc:title "The \\"A\\""@en ; dc:license <l> ; dcat:theme <theme/Geography> ;
              dcat:distribution [ dcat:downloadURL <a.rdf> ], [ dcat:downloadURL <a.ttl> ], [ dcat:accessURL <sparql> ] .
            <void#dataset> dc:title "Big B" ; void:triples 99 ; void:subset <#one>, <#two> .
            <#one> void:dataDump <b1.nt> . <#two> void:dataDump <b2.nt> . <#linked> a void:Dataset .""")
        self.assertEqual(listing, {"a": ['The "A"', "geography", f"{HOST}/l", None, "/a.ttl"], "big-b": ["Big B", None, None, 99, "/b1.nt", "/b2.nt"]})

    def test_a_csv_list_as_people_save_it(self):
        clean = f'name,url,title,triples\na,{HOST}/1.nt,"Café, ""A""",1200\na,{HOST}/2.nt,,\nb,{HOST}/b.nt,,\n'
        expected = {"a": ['Café, "A"', None, None, 1200, "/1.nt", "/2.nt"], "b": [None, None, None, None, "/b.nt"]}
        semicolons = clean.replace(",", ";").replace("é;", "é,")
        for number, text in enumerate((clean, "\ufeff" + clean.replace("\n", "\r\n\r\n"), semicolons, semicolons.replace(";", "\t"),
                                       "My list\n\n" + clean.replace("name,url", " Name , Download URL ") + ",,,\nTotal,,,1200\n",
                                       clean.replace("1200", '"1,200"'), clean.encode("utf-16"))):
            self.assertEqual(self.imported(text, workspace=number), expected, text)

    def test_what_is_no_catalog_gets_a_message_and_changes_nothing(self):
        for content, phrase in {"a,b\n1,2\n": "columns name and url", '{"a": 1': "not valid JSON", '{"a": 1}': "not the LOD Cloud's",
                                "": "is empty", "<html></html>": "an HTML page", triples(1): "no dcat:Dataset", f'name,url\n"a,{HOST}\n': "a quote",
                                f"name,url\né,{HOST}\n".encode("latin-1"): "line 2 is not UTF-8", f"name,url\n,{HOST}\n": "no name",
                                '{"success": false, "error": {"message": "Nope"}}': "Nope"}.items():
            self.assertIn(phrase, self.lodgraph("catalog", "import", self.write("c", content), status=1).stderr)
        self.assertEqual(self.files(), ["c"])

    def lodcc_database(self, *rows, table="stats_2017_08"):
        database = sqlite3.connect(self.folder / "lodcc.db")
        database.execute(f"CREATE TABLE {table} (id, name, title, domain, url, application_n_triples, application_rdf_xml, "
                         "text_turtle, text_n3, application_n_quads, unknown)")
        database.executemany(f"INSERT INTO {table} (name, title, domain, url, text_turtle) VALUES (?, ?, ?, ?, ?)", rows)
        database.commit()
        database.close()
        return "lodcc.db"

    def test_editions_of_lodccs_database_are_not_parts_of_one_dataset(self):
        self.lodcc_database(("a", None, None, None, f"{HOST}/new1.ttl"), ("a", None, None, None, f"{HOST}/new2.ttl"), ("b", None, None, None, None))
        self.lodcc_database(("a", None, None, None, f"{HOST}/old.ttl"), ("b", None, None, None, f"{HOST}/b.ttl"), table="stats_2014_08")
        self.lodgraph("catalog", "import", "lodcc.db")
        self.assertEqual({name: row[4:] for name, row in self.listing().items()}, {"a": ["/new1.ttl", "/new2.ttl"], "b": ["/b.ttl"]})

    def test_an_empty_list_has_its_header(self):
        self.assertRegex(self.lodgraph("catalog", "list", "--format", "csv").stdout, r"^name,domain,status,.*\n$")

    def test_catalogs_merge_by_name_and_importing_again_updates(self):
        self.imported(f"name,url,licence\na,{HOST}/old.nt,cc0\nmine,{HOST}/theirs.nt,\n")
        self.lodgraph("catalog", "add", "mine", f"{HOST}/mine.nt")
        self.lodgraph("catalog", "import", self.lodcc_database(("a", "A", None, None, None), ("a", "A", "Cross_domain", None, None),
                                                               ("c", "C", "Media", None, f"{HOST}/c")))
        for _ in range(2):
            self.assertEqual(self.imported(f"name,url\na,{HOST}/new.nt\nmine,{HOST}/theirs.nt\n"), {
                "a": ["A", "cross_domain", "cc0", None, "/new.nt"], "c": ["C", "media", None, None, "/c"], "mine": [None] * 4 + ["/mine.nt"]})
        self.assertEqual(self.sql("SELECT count(*) FROM sources"), [(4,)])
        self.assertEqual([row["name"] for row in self.records("catalog", "list", "--domain", "Cross-Domain", "media")], ["a", "c"])
        self.assertIn("did you mean 'media'", self.lodgraph("catalog", "list", "--domain", "medai", status=2).stderr)
        self.lodgraph("catalog", "remove", "a", "c")
        self.assertEqual((list(self.listing()), self.sql("SELECT count(*) FROM sources")), (["mine"], [(2,)]))

    def test_a_url_and_the_datapackage_of_each_entry(self):
        web = Web(self)
        web.serve("/a/datapackage.json", json.dumps({"name": "renamed", "resources": [{"path": "data/a.nt"}]}))
        self.lodcc_database(("a", "A", None, f"{web.root}/a", None), ("gone", None, None, f"{web.root}/gone/", None))
        done = self.lodgraph("catalog", "import", web.serve("/c.db", (self.folder / "lodcc.db").read_bytes()), "--datapackages", status=1)
        self.assertIn("gone/datapackage.json: HTTP status 404", done.stderr)
        self.assertEqual(self.listing(), {"a": ["A", None, None, None, f"{web.root}/a/data/a.nt"], "gone": [None] * 4})


class ChoiceTest(CommandLineTest):
    def chosen(self, full=(), other=(), **fields):
        """Each download is `path|media type|title`. Returns each part's paths."""

        def downloads(key, texts):
            return [dict(zip((key, "media_type", "title"), f"{HOST}/{text}".split("|"))) for text in texts]

        record = {"identifier": "gold", "full_download": downloads("download_url", full), "other_download": downloads("access_url", other)}
        self.lodgraph("catalog", "import", self.write("c.json", json.dumps({"gold": record | fields})))
        parts = {}
        for row in self.records("download", "--from-db", "--dry-run"):
            self.assertTrue(row["reason"])
            if row["part"]:
                parts.setdefault(row["part"], []).append(row["url"].removeprefix(HOST + "/"))
        return list(parts.values())

    def test_all_parts_and_one_serialisation_of_each(self):
        self.assertEqual(self.chosen(["a.rdf", "a.nt.gz|text/html", "rdf/b.rdf", "nt/b.nt", "c-ttl.zip", "c-nt.zip", "en/d.nt", "de/d.nt", "a.csv"],
                                     ["a.ttl", "extra.nt"]),
                         [["a.nt.gz", "a.rdf", "a.ttl"], ["nt/b.nt", "rdf/b.rdf"], ["c-nt.zip", "c-ttl.zip"], ["en/d.nt"], ["de/d.nt"]])

    def test_other_downloads_count_only_if_they_are_dumps(self):
        never = ["x.ttl|example/turtle", "y.rdf|RDF|Example resource", "ns.rdf|meta/rdf-schema", "v.ttl|text/turtle|Vocabulary", "void.ttl|text/turtle",
                 "voidMap.n3", "m.ttl|mapping/owl", "mappings.nt", "sparql|text/turtle", "sparql?query=x|text/turtle", "sitemap.xml|text/xml",
                 "resource/Berlin|RDF", "data/Berlin.rdf|RDF", "downloads/|RDF", "t.zip|zip:csv", "p.pdf", "model.owl"]
        self.assertEqual(self.chosen(other=never), [])
        self.assertEqual(self.chosen(other=[*never, "dump.tgz|application/x-gzip", "all|RDF|Data dump", "thing|RDF"]), [["dump.tgz"], ["all"]])
        self.assertEqual(self.chosen(other=[*never, "everything|text/turtle"]), [["everything"]])

    def test_a_title_may_describe_a_dump_in_any_words(self):
        titles = ("Dump of the SPARQL endpoint (CC0 license)", "Bibliographic metadata", "Rock samples", "Licensed premises")
        self.assertEqual(len(self.chosen(other=[f"{i}.nt.gz||{title}" for i, title in enumerate(titles)] + ["s.nt.gz||Sample"])), 4)
        self.assertEqual(self.chosen(["get?id=1&format=ttl", "get?id=1&format=nt", "xml/d.xml", "ttl/d.ttl", "void.ttl"]),
                         [["get?id=1&format=nt", "get?id=1&format=ttl"], ["ttl/d.ttl", "xml/d.xml"]])

    def test_an_ontology_is_the_dump_only_of_a_small_dataset_that_has_its_name(self):
        self.assertEqual(self.chosen(other=["gold-2010.owl|OWL"], triples=3000), [["gold-2010.owl"]])
        self.assertEqual(self.chosen(["|text/html"], ["gold-2010.owl|OWL"], triples="9500000000"), [])


class ResultsTest(CommandLineTest):
    def table(self, *words):
        return list(csv.DictReader(io.StringIO(self.lodgraph("catalog", "results", *words).stdout)))

    def study(self):
        self.lodgraph("prepare", "--from-db", "--refresh")
        self.assertEqual(self.lodgraph("analysis", "--from-db").stdout, "")

    def test_the_wide_table_has_provenance_history_and_no_formula(self):
        web = Web(self)
        url = web.serve("/a.nt", triples(20))
        self.lodgraph("catalog", "import", self.write("c.csv", f"name,url,title,triples,domain\na,{url},=1+1,200,media\nsmall,{url},,201,media\n"))
        self.study()
        first, small = self.table()
        self.assertEqual({name: first[name] for name in ("m", "title", "probable_fragment", "download_urls", "download_sizes", "download_sha256")},
                         {"m": "20", "title": "'=1+1", "probable_fragment": "false", "download_urls": url, "download_sizes": str(len(triples(20))),
                          "download_sha256": hashlib.sha256(triples(20).encode()).hexdigest()})
        self.assertRegex(first["download_times"], r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$")
        self.assertFalse(json.loads(first["options"])["keep_duplicates"])
        self.assertEqual(small["probable_fragment"], "true")
        self.assertEqual([row["name"] for row in self.records("catalog", "list", "--status", "fragment")], ["small"])
        self.assertEqual([(row["name"], row["domain"], row["avg_degree"]) for row in self.table("--study")], [("a", "Media", "1.0")])
        (printed,) = self.records("analysis", "--from-db", "a")
        self.assertEqual(self.records("catalog", "results", "a")[0] | printed, self.records("catalog", "results", "a")[0])

        web.serve("/a.nt", triples(30))
        self.study()
        self.assertEqual([row["m"] for row in self.table()], ["30", "30"])
        earlier, current = self.table("a", "--history")
        self.assertEqual((earlier, current["m"]), (first | {"current": "false"}, "30"))
        (shown,) = self.records("catalog", "show", "a")
        self.assertEqual([shown[f"{step}_status"] for step in ("download", "prepare", "analysis")], ["done"] * 3)
        self.assertTrue(shown["prepare_seconds"] > 0 and shown["prepare_peak_memory"] > 1e6)


@needs_shared
class SharedCatalogsTest(CommandLineTest):
    """Only imports: the URLs in these files are never requested."""

    def test_the_published_catalogs(self):
        self.lodgraph("catalog", "import", SHARED / "catalogs/lod-data.json")
        self.assertEqual({row["action"] for row in self.records("download", "--from-db", "dbpedia", "--dry-run")}, {"fail", "skip"})
        for _ in range(2):
            for name in ("ckan-package-search.json", "lodcc-2017.db", "lod-data.json"):
                self.lodgraph("catalog", "import", SHARED / "catalogs" / name)
            self.assertEqual(self.sql("SELECT count(*), (SELECT count(*) FROM sources) > 2000 FROM datasets"), [(1220, 1)])
        chosen = [row for row in self.records("download", "--from-db", "--dry-run") if row["part"]]
        self.assertGreater(len({row["name"] for row in chosen}), 200)
        self.assertEqual([row["url"] for row in chosen if any(word in row["url"].lower() for word in ("void", "sitemap", "/sparql", "berlin.rdf"))], [])
        header = (SHARED / "catalogs/study-2017-results.csv").read_text().splitlines()[0].replace('"', "")
        self.assertEqual(self.lodgraph("catalog", "results", "--study").stdout, header + "\n")
