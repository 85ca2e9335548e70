"""Dereferencing: the cache, manners, limits, the guard of addresses, and --map."""
import gzip
import json
import os
import time

from linked_data import E, PREFIXES, LinkedDataTest, moved, turtle, typed
from web import Reply


class Cache(LinkedDataTest):
    def test_keeps_status_type_and_validators(self):
        web = self.web()
        iri = web.serve("/a", turtle("<> :v 'one' ."))
        self.assertEqual(self.values(iri), ["one"])
        accepted = web.requests[-1].headers["Accept"].split(", ")
        self.assertEqual(accepted[:3], ["application/n-triples", "application/n-quads", "text/turtle"])
        self.assertTrue(all(";q=0." in other for other in accepted[3:]))
        entry = self.cached(iri)
        self.assertEqual((entry["status"], entry["media_type"], entry["statements"], entry["etag"][0]), (200, "text/turtle", 1, '"'))
        self.assertEqual(self.converted("web-cache", "--include", "*.trig", "--to", "nquads"), f'<{iri}> <http://e.org/v> "one" <{iri}> .\n')

    def test_revalidates_and_survives_failures(self):
        for validator in "ETag", "Last-Modified":
            web = self.web()
            one, two = (turtle(f"<> :v '{text}' .", validator=validator) for text in ("one", "two"))
            iri = web.serve("/a", one, one, two, Reply(b"", 500), turtle("broken", headers={"Link": "</b>; rel=describedby"}), two)
            for words, value, status, requests in [((), "one", 200, 1), ((), "one", 200, 0), (("--refresh",), "one", 304, 1), (("--max-age", "1ms"), "two", 200, 1),
                                                   (("--refresh",), "two", 500, 1), ((), "two", 500, 0), (("--refresh",), "two", 200, 1),
                                                   (("--refresh", "--offline"), "two", 200, 0), (("--refresh",), "two", 304, 1)]:
                self.assertEqual((self.values(iri, *words), self.cached(iri)["status"], len(self.requests())), ([value], status, requests))
        self.assertIn("not in the cache", self.failure(web.root + "/b", "--offline"))
        self.assertEqual(web.paths(), [])

    def test_a_redirect_that_cannot_be_renewed_is_used_with_a_note(self):
        web = self.web()
        iri = web.serve("/a", moved(web.serve("/b", turtle("<a> :v 'one' ."))), Reply(b"", 500))
        self.values(iri)
        done = self.lodgraph("walk", iri, "--web", "--edges", "--delay", 0, "--refresh")
        self.assertIn('"one"', done.stdout)
        self.assertIn(f"whose last request failed, such as {iri}: HTTP status 500", done.stderr)

    def test_offline_needs_no_proxy(self):
        iri = self.web().serve("/a", turtle("<> :v 'one' ."))
        self.values(iri)
        self.assertEqual(self.values(iri, "--offline", env=os.environ | {"http_proxy": "http://:1"}), ["one"])

    def test_failures_expire_sooner(self):
        web = self.web()
        good, bad = web.serve("/good", turtle("<> :v 'a' .")), web.serve("/bad", Reply(b"", 404), turtle("<> :v 'b' ."))
        for shift, status, requests in ("+0", 1, ["/bad", "/good"]), ("+30m", 1, []), ("+2h", 0, ["/bad"]), ("+6d", 0, []), ("+8d", 0, ["/bad", "/good"]):
            self.lodgraph("walk", good, bad, "--web", "--edges", "--delay", 0, status=status, later_by=shift)
            self.assertEqual(self.requests(), requests, shift)

    def test_a_damaged_entry_is_fetched_again(self):
        iri = self.web().serve("/a", turtle("<> :v 'one' ."))
        self.values(iri)
        (entry,) = self.folder.rglob("*.trig")
        entry.write_bytes(entry.read_bytes().replace(b'"one"', b'"ono"'))
        self.assertIn("is damaged", self.lodgraph("cache").stderr)
        self.assertEqual(self.values(iri), ["one"])

    def test_a_document_that_many_want_is_fetched_once(self):
        start, target = self.web(), self.web()
        target.serve("/terms", turtle("<> :v 1 .", delay=0.2))
        names = [self.web().serve("/term", moved(target.root + "/terms#x")) for _ in range(5)] + [f"{target.root}/terms#{n}" for n in range(50)]
        self.lodgraph("crawl", "c", "--from", start.serve("/", turtle(f"<> :p <{'>, <'.join(names)}> .")), *self.quick())
        self.assertEqual(target.paths(), ["/robots.txt", "/terms"])

    def test_ten_redirects_and_the_last_is_the_base(self):
        web = self.web()
        for number in range(11):
            web.serve(f"/{number}", moved(f"/{number + 1}" if number < 10 else "/dir/the end", [301, 302, 303, 307, 308][number % 5]))
        web.serve("/dir/the end", turtle("</1> :p <x> ."))
        self.assertEqual(self.ends(web.root + "/1", "e:p"), [f"<{web.root}/dir/x>"])
        self.assertIn("more than 10 redirects", self.failure(web.root + "/0"))


class Manners(LinkedDataTest):
    def test_robots(self):
        web = self.web()
        web.serve("/robots.txt", moved("/rules", 301))
        web.serve("/rules", typed("text/plain", "User-agent: *\nDisallow: /shut\n" + "# filling\n" * 100000))
        web.serve("/door", moved("/shut"))
        for path in "/shut", "/door", "/open/../shut", "/%73hut":
            self.assertIn("robots.txt forbids it", self.failure(web.root + path))
        self.assertEqual(web.paths(), ["/robots.txt", "/rules", "/door"])

        for status, is_allowed in (403, True), (500, False):
            web = self.web()
            web.serve("/robots.txt", Reply(b"", status))
            self.values(web.serve("/a", turtle("<> :v 'a' .")), status=0 if is_allowed else 1)
            self.assertEqual("/a" in web.paths(), is_allowed)

    def test_waits_between_requests(self):
        """Only lower bounds, which hold on a machine of any speed."""
        usual, slower, busy = self.web(), self.web(), self.web()
        slower.serve("/robots.txt", typed("text/plain", "User-agent: lodgraph\nCrawl-delay: 1"))
        starts = [web.serve(path, turtle("<> :v 1 .")) for web in (usual, slower) for path in ("/a", "/b")]
        starts.append(busy.serve("/a", Reply(b"", 429, {"Retry-After": "2"}), turtle("<> :v 1 .")))
        started = time.monotonic()
        self.assertEqual(len(self.records("walk", *starts, "--web", "--edges")), 5)
        for web, seconds in (usual, 1), (slower, 2), (busy, 2.5):
            self.assertGreaterEqual(web.requests[-1].time - started, seconds)
        self.assertEqual([web.most_at_once for web in self.webs], [1, 1, 1])

    def test_a_dropped_connection_is_tried_again(self):
        self.assertEqual(self.values(self.web().serve("/a", turtle("<> :v 'a' .", drop_after=5), turtle("<> :v 'a' ."))), ["a"])

    def test_a_long_pause_outlasts_the_command(self):
        web = self.web()
        self.assertIn("HTTP status 503", self.failure(web.serve("/a", Reply(b"", 503, {"Retry-After": "3600"}))))
        self.assertIn("left alone until", self.failure(web.serve("/b", turtle("<> :v 1 .")), "--refresh"))
        self.assertEqual(self.requests(), ["/a"])

    def test_limits_of_size_and_time(self):
        web, large = self.web(), (PREFIXES + "<> :v 'a' ." + " " * 3_000_000).encode()
        packed = [web.serve("/encoded", typed("text/turtle", gzip.compress(large), headers={"Content-Encoding": "gzip"})),
                  web.serve("/a.ttl.gz", typed("application/gzip", gzip.compress(large)))]
        for iri in packed:
            self.assertIn("more than 1 MiB", self.failure(iri, "--max-size", "1M"))
            self.assertEqual(self.ends(iri, "e:v"), ['"a"'])  # that failure does not hold under another limit
        self.assertIn("--max-time", self.failure(web.serve("/stalls", turtle("<> :v 1 .", stall_after=5)), "--max-time", 0.3))
        long = "urn:" + "x" * 20000
        block = json.dumps({"@context": {"@vocab": long}, "@id": "", "v": [1] * 400})
        for iri in (web.serve("/swells", turtle(f"@prefix x: <{long}> . <> :v " + ", ".join(["x:a"] * 400) + " .")),
                    web.serve("/page", typed("text/html", f'<html><script type="application/ld+json">{block}</script></html>'))):
            self.assertIn("32 times --max-size", self.failure(iri, "--max-size", "100K"))
            self.assertEqual(len(self.records("walk", iri, "--web", "--edges", "--delay", 0)), 1)
        self.assertIn("this is video/mp4", self.failure(web.serve("/film", typed("video/mp4", b"x" * 10000, endless=True))))

    def test_lists(self):
        web = self.web()
        start = web.serve("/", turtle("<> :p <in/a>, <in/b.PDF>, <in/no/c>, <out/d>, <in/door> ."))
        web.serve("/in/door", moved("/in/no/e"))
        self.lodgraph("crawl", "c", "--from", start, "--delay", 0, "--skip-extension", ".png,pdf", "--skip-prefix", web.root + "/in/no/")
        self.assertEqual(self.requests(), ["/", "/in/a", "/in/door", "/out/d"])
        self.lodgraph("crawl", "c", "--from", start, "--delay", 0, "--refresh", "--only-prefix", web.root + "/in/no/", status=1)
        self.assertEqual(self.requests(), [])
        self.lodgraph("crawl", "c", "--from", web.serve("/in/", turtle("<> :p <a>, </out/d> .")), "--delay", 0, "--refresh", "--only-prefix", web.root + "/in/")
        self.assertEqual(self.requests(), ["/in/", "/in/a"])


class Guard(LinkedDataTest):
    def test_data_cannot_lead_to_a_host_that_was_not_named(self):
        named, other = self.web(), self.web(address="127.0.0.1")
        port = other.server.server_address[1]
        inner = other.serve("/inner", turtle("<> :v 'inner' ."))
        spellings = [f"http://{host}:{port}/inner" for host in ("127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]",
                                                                f"{named.server.server_address[0]}@127.0.0.1")]
        indirect = [named.serve("/redirect", moved(inner)),
                    named.serve("/page", typed("text/html", f'<link rel="alternate" type="text/turtle" href="{inner}">')),
                    named.serve("/json", typed("application/ld+json", json.dumps({"@context": inner, "@id": "", "v": 1})))]
        start = named.serve("/", turtle(f"<> :p <{'>, <'.join(spellings + indirect)}> ."))
        words = ("walk", start, "--web", "--path", "e:p/e:v", *E, "--delay", 0)
        done = self.lodgraph(*words)
        self.assertEqual((done.stdout, other.paths()), ("", []))
        self.assertEqual(done.stderr.count("has a loopback address"), 8)
        self.assertIn('"inner"', self.lodgraph(*words, "--allow-host", "127.0.0.1").stdout)
        self.assertEqual(self.lodgraph(*words).stdout, "")  # nor does the cache let it through

    def test_a_proxy_is_not_asked_for_a_private_host(self):
        proxy, named, other = self.web(), self.web(), self.web()
        proxy.serve("/a", turtle(f"<> :p <{other.root}/b> ."))
        done = self.lodgraph("crawl", "c", "--from", named.root + "/a", "--delay", 0, env=os.environ | {"http_proxy": proxy.root})
        self.assertIn("has a loopback address", done.stderr)
        self.assertEqual(proxy.paths(), [named.root + "/robots.txt", named.root + "/a"])

    def test_data_cannot_lead_to_a_file(self):
        web = self.web()
        private = (self.folder / self.write("private.ttl", PREFIXES + "<> :v 'private' .")).as_uri()
        context = (self.folder / self.write("context.jsonld", '{"@context": {"v": "http://e.org/private"}}')).as_uri()
        self.write("site/a.ttl", PREFIXES + "<> :v 'open' .")
        links = [private, web.serve("/redirect", moved(private)),
                 web.serve("/page", typed("text/html", "", headers={"Link": f'<{private}>; rel=describedby'})),
                 web.serve("/json", typed("application/ld+json", json.dumps({"@context": context, "@id": "", "v": 1}))),
                 *(f"urn:site:{path}" for path in ("a", "../private.ttl", "%2e%2e/private.ttl", "..%2Fprivate.ttl", self.folder / "private.ttl"))]
        self.lodgraph("crawl", "c", "--from", web.serve("/", turtle(f"<> :p <{'>, <'.join(links)}> .")), "--delay", 0, "--map", "urn:site:=site")
        exported = self.lodgraph("export", "c", "--to", "ntriples").stdout
        self.assertEqual([line for line in exported.splitlines() if "e.org/p>" not in line], ['<urn:site:a> <http://e.org/v> "open" .'])
        self.assertEqual(self.values(private), ["private"])


class Maps(LinkedDataTest):
    def test_folders_archives_and_the_longest_prefix(self):
        for name in "a.ttl", "b/index.ttl", "é f.ttl", "deep/c.ttl":
            self.write("site/" + name, PREFIXES + f"<> :v '{name}' .")
        self.write("site/a.html", "<html></html>")
        self.write("site/d.ttl.gz", gzip.compress((PREFIXES + "<> :v 'd' .").encode()))
        self.write("one.ttl", PREFIXES + "<urn:x:deep/c> :v 'longer' .")
        self.tool("tar -C site -czf site.tar.gz . && cd site && zip -qr ../site.zip .")
        for location in "site", "site.tar.gz", "site.zip":
            for name, value in [("a", "a.ttl"), ("a.ttl", "a.ttl"), ("b/", "b/index.ttl"), ("%C3%A9%20f", "é f.ttl"), ("d", "d"), ("deep/c", "longer")]:
                self.assertEqual(self.values_offline(f"urn:x:{name}", "--map", "urn:x:deep/=one.ttl", "--map", f"urn:x:={location}"), [value])
        self.assertIn("has no such file", self.failure("urn:x:nothing", "--map", "urn:x:=site"))
        self.assertIn("names no URL, folder or file", self.lodgraph("walk", "urn:x:a", "--web", "--edges", "--map", "urn:x:=nowhere", status=2).stderr)

    def values_offline(self, start, *words):
        return [record["vertex"].strip('"') for record in self.records("walk", start, "--web", "--offline", "--path", "e:v", *E, *words)]

    def test_a_mirror_is_cached_apart_and_cannot_be_left(self):
        origin, mirror = self.web(), self.web()
        iri = origin.serve("/a", turtle("<> :v 'origin' ."))
        mirror.serve("/copy/a", turtle(f"<> :v 'mirror' ; :p <{origin.root}/%2e%2e/admin>, <{mirror.root}/admin> ."))
        mapped = ("--map", f"{origin.root}/={mirror.root}/copy")
        self.assertEqual((self.values(iri, *mapped), self.values(iri)), (["mirror"], ["origin"]))
        self.lodgraph("crawl", "c", "--from", iri, "--delay", 0, *mapped)
        self.assertEqual(mirror.paths(), ["/robots.txt", "/copy/a"])
