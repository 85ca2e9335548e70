"""What each media type gives when it is looked up."""
import json
import subprocess

from harness import DEBIANS_PYTHON, rdfxml
from linked_data import PREFIXES, LinkedDataTest, turtle, typed
from web import Reply

CONTEXT = {"v": "http://e.org/v"}
XSD = "http://www.w3.org/2001/XMLSchema#"
WRITE_IMAGE = r"""
import io, sys
from PIL import Image
from PIL.TiffImagePlugin import IFDRational as Rational
tags, image = Image.Exif(), io.BytesIO()
tags.update({0x010F: 'A "maker"', 0x0112: 6, 0x0132: "2017:08:31 12:00:05",
             0x8769: {0x829D: Rational(14, 5), 0x8827: 200, 0x9000: b"0230", 0x9286: b"ASCII\0\0\0Hello"},
             0x8825: {1: "N", 2: (Rational(50), Rational(56), Rational(15, 2))}})
Image.new("RGB", (300, 200)).save(image, sys.argv[1], exif=tags.tobytes())
sys.stdout.buffer.write(image.getvalue())
"""


def block(value, **more):
    return f'<script type="application/ld+json">{json.dumps({"@context": CONTEXT, "@id": "#it", "v": value} | more, ensure_ascii=False)}</script>'


class Syntaxes(LinkedDataTest):
    def test_each_syntax_under_its_own_type_and_a_wrong_one(self):
        web = self.web()
        bodies = {"application/n-triples": '<{0}> <http://e.org/v> "é" .\nbad\n', "application/n-quads": '<{0}> <http://e.org/v> "é" <urn:g> .',
                  "text/turtle; charset=UTF-8": "\ufeff" + PREFIXES + "<> :v 'é' .", "application/trig": PREFIXES + ":g {{ <> :v 'é' }}",
                  "application/rdf+xml": rdfxml('<rdf:Description rdf:about=""><e:v>é</e:v></rdf:Description>'),
                  "application/ld+json": '{{"@id": "", "http://e.org/v": "é"}}'}
        for number, (own, body) in enumerate(bodies.items()):
            for other, media_type in enumerate([own, "text/plain", "application/octet-stream", "text/html"]):
                path = f"/{number}-{other}"
                self.assertEqual(self.values(web.serve(path, typed(media_type, body.format(web.root + path)))), ["é"], (own, media_type))
        self.assertEqual(self.cached(web.root + "/0-0")["rejected"], 1)
        self.assertIn("an HTML page, not RDF", self.failure(web.serve("/page", typed("text/turtle", "<html><body>Gone</body></html>"))))


class Contexts(LinkedDataTest):
    def setUp(self):
        super().setUp()
        self.site = self.web()
        self.context = self.site.serve("/context", typed("text/html", "<html></html>", headers={"Link": '</ns/real>; rel=alternate; type="application/ld+json"'}))
        self.site.serve("/ns/real", typed("application/ld+json", json.dumps({"@context": ["inner"]})))
        self.site.serve("/ns/inner", typed("application/json", json.dumps({"@context": CONTEXT})))

    def test_are_fetched_once_through_the_cache(self):
        starts = [self.site.serve(f"/{n}", typed("application/ld+json", json.dumps({"@context": self.context, "@id": "", "v": n}))) for n in range(8)]
        link = '<context>; rel="http://www.w3.org/ns/json-ld#context"'
        starts.append(self.site.serve("/plain", typed("application/json", json.dumps({"@id": "", "v": 1}), headers={"Link": link})))
        self.assertEqual(len(self.records("walk", *starts, "--web", "--edges", "--delay", 0)), 9)
        self.assertEqual([path for path in self.requests() if len(path) > 2], ["/context", "/ns/inner", "/ns/real", "/plain"])
        itself = self.site.serve("/itself", typed("application/ld+json", json.dumps({"@context": "itself", "@id": ""})))
        self.assertIn("context", self.failure(itself))

    def test_may_lie_outside_the_only_prefix(self):
        iri = self.site.serve("/data/a", typed("application/ld+json", json.dumps({"@context": self.context, "@id": "", "v": "a"})))
        self.assertIn("--skip-prefix leaves it out", self.failure(iri, "--skip-prefix", self.context))
        self.assertEqual(self.values(iri, "--only-prefix", self.site.root + "/data/"), ["a"])

    def test_a_page_follows_its_contexts(self):
        self.site.serve("/c", Reply(b"", 500), *(typed("application/ld+json", json.dumps({"@context": {"v": f"http://e.org/{name}"}})) for name in "vw"))
        page = self.site.serve("/page", typed("text/html", block("own") + block("remote", **{"@context": "c"})))
        self.assertEqual(self.values(page + "#it"), ["own"])
        self.assertIn("its context", self.cached(page)["error"])
        self.assertEqual([self.values(page + "#it", "--refresh") for _ in range(2)], [["own", "remote"], ["own"]])

    def test_prepare_fetches_them_only_when_allowed(self):
        dump = self.write("a.jsonld", json.dumps({"@context": self.context, "@id": "urn:a", "v": "x"}))
        self.assertIn("--remote-contexts", self.lodgraph("prepare", "--from-file", "a", dump, status=1).stderr)
        self.assertIn("--allow-host", self.lodgraph("prepare", "--from-file", "a", dump, "--remote-contexts", status=1).stderr)
        self.assertEqual(self.site.paths(), [])
        allowed = ("--remote-contexts", "--allow-host", self.site.root)
        self.lodgraph("prepare", "--from-file", "a", dump, *allowed)
        self.assertEqual(len(self.requests()), 3)
        self.lodgraph("prepare", "--from-file", "b", dump, *allowed)
        self.assertEqual(self.site.paths(), [])
        self.assertEqual(self.lodgraph("export", "b", "--to", "ntriples").stdout, '<urn:a> <http://e.org/v> "x" .\n')

    def test_run_and_convert_take_a_local_copy(self):
        dump = self.write("a.jsonld", json.dumps({"@context": self.context, "@id": "urn:a", "v": "x"}))
        mapped = ("--remote-contexts", "--map", f"{self.context}={self.write('copy.json', json.dumps({'@context': CONTEXT}))}")
        self.assertEqual(self.converted(dump, *mapped), '<urn:a> <http://e.org/v> "x" .\n')
        self.assert_counts(dump, *mapped, statements=1)
        self.assertEqual((self.files(), self.site.paths()), (["a.jsonld", "copy.json"], []))


class Pages(LinkedDataTest):
    def test_json_ld_blocks(self):
        web = self.web()
        page = (f"<!DOCTYPE html><title>T</title><base href='/base'>{block('a </p> & <b>')}<!-- {block('comment')} --><script>var v = '{{';</script>"
                f"<main>{'<font>' * 400}{block('é').replace('application/ld+json', 'Application/LD+JSON; profile=x')}"
                '<script type="application/ld+json">{broken</script>')
        web.serve("/base", typed("text/html", page))
        self.assertEqual(self.values(web.root + "/base#it"), ["a </p> & <b>", "é"])
        self.assertEqual(self.cached(web.root + "/base")["rejected"], 1)
        edges = self.records("walk", web.serve("/other", typed("text/html", page)), web.root + "/base#it", "--web", "--edges", "--delay", 0)
        self.assertEqual({edge["document"] for edge in edges}, {f"<{web.root}/base>", f"<{web.root}/other>"})
        for path, media_type, head in ("/header", "text/html; charset=windows-1252", ""), ("/meta", "text/html", '<meta charset="windows-1252">'):
            self.assertEqual(self.values(web.serve(path, typed(media_type, (head + block("€")).encode("cp1252"))) + "#it"), ["€"])
        xhtml = f"<html>{block('a &amp; b')}{block('<c>').replace('>{', '><![CDATA[{').replace('}</', '}]]></')}</html>"
        self.assertEqual(self.values(web.serve("/x", typed("application/xhtml+xml", xhtml)) + "#it"), ["<c>", "a & b"])
        self.assertIn("nested more than", self.failure(web.serve("/deep", typed("text/html", "<html>" + "<div>" * 5000))))

    def test_links_of_pages_and_headers(self):
        web = self.web()
        web.serve("/p.rdf", typed("application/rdf+xml", rdfxml('<rdf:Description rdf:about="p#it"><e:v>xml</e:v></rdf:Description>')))
        web.serve("/about", turtle("<p#it> :v 'about' . <paper> :v 'paper' .", headers={"Link": "</never>; rel=describedby"}))
        links = "".join(f'<LINK REL="alternate" type="{media_type}" href="{href}">' for media_type, href in [
            ("application/rss+xml", "feed"), ("application/ld+json", "p.jsonld"), ("application/rdf+xml", "p.rdf"), ("text/turtle", "gone.ttl"),
            ("application/n-triples", "soft")])
        web.serve("/soft", typed("text/html", "<html>Not found</html>"))
        page = web.serve("/p", typed("text/html", f"<html><head>{links}{block('own')}", headers={"Link": "</about>; rel=describedby"}))
        self.assertEqual(self.values(page + "#it"), ["about", "own", "xml"])
        self.assertEqual(self.requests(), ["/about", "/gone.ttl", "/p", "/p.rdf", "/soft"])
        paper = web.serve("/paper", Reply(b"%PDF", headers={"Content-Type": "application/pdf", "Link": '<about>; rel="alternate"; type="text/turtle"'}))
        self.assertEqual(self.values(paper), ["paper"])

    def test_a_303_may_name_descriptions(self):
        web = self.web()
        web.serve("/page", typed("text/html", "<html></html>"))
        web.serve("/data", turtle("<thing> :v 'data' ."))
        thing = web.serve("/thing", Reply(b"", 303, {"Location": "/page", "Link": "</data>; rel=describedby, </page>; rel=describedby"}))
        self.assertEqual([self.values(thing), self.values(thing, "--offline")], [["data"]] * 2)
        self.assertEqual(self.requests(), ["/data", "/page", "/thing"])


class Images(LinkedDataTest):
    def test_exif_tags(self):
        web = self.web()
        expected = {"make": '"A \\"maker\\""', "orientation": f'"6"^^<{XSD}integer>', "dateTime": f'"2017-08-31T12:00:05"^^<{XSD}dateTime>',
                    "fNumber": '"14/5"', "isoSpeedRatings": f'"200"^^<{XSD}integer>', "exifVersion": '"0230"', "userComment": '"Hello"',
                    "gpsLatitudeRef": '"N"', "gpsLatitude": '"50/1 56/1 15/2"'}
        for kind in "jpeg", "tiff":
            image = subprocess.run([DEBIANS_PYTHON, "-c", WRITE_IMAGE, kind], capture_output=True, check=True).stdout
            edges = self.records("walk", web.serve(f"/{kind}", typed(f"image/{kind}", image)), "--web", "--edges", "--delay", 0)
            found = {edge["predicate"].removeprefix("<http://www.w3.org/2003/12/exif/ns#").rstrip(">"): edge["object"] for edge in edges}
            self.assertEqual({name: found.get(name) for name in expected}, expected, kind)
        self.assertEqual(found["imageWidth"], f'"300"^^<{XSD}integer>')
        self.assertIn("image", self.failure(web.serve("/cut", typed("image/jpeg", b"\xff\xd8\xff\xe1\x40\x00Exif\0\0" + b"x" * 100))))
