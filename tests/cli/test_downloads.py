"""Downloads, against servers that drop connections, ignore ranges, change files, lie and rate-limit."""
import gzip
import hashlib
import json
import re
import subprocess

from harness import DEBIANS_PYTHON, CommandLineTest, triples
from packing import zip_of
from web import ADDRESSES, Reply, Web, wait_until

DUMP = triples(3000).encode()
OTHER = triples(4000, 5000).encode()
PAGE = "<!DOCTYPE html><html><body>We have moved</body></html>"


class DownloadTest(CommandLineTest):
    def setUp(self):
        super().setUp()
        self.web = Web(self)

    def add(self, *replies, path="/dump.nt"):
        url = self.web.serve(path, *replies)
        self.lodgraph("catalog", "add", "x", url)
        return url

    def record(self, **lists):
        self.lodgraph("catalog", "import", self.write("lod-data.json", json.dumps({"x": {"identifier": "x", **lists}})))

    def download(self, *words, **options):
        return self.lodgraph("download", "--from-db", *words, **options).stderr

    def downloaded(self):
        return [path.read_bytes() for path in sorted(self.folder.glob("dumps/x/downloads/*/[!.]*"))]

    def ranges(self):
        return [request.headers.get("Range") for request in self.web.requests]

    def assert_stored(self, content):
        self.assertEqual(self.downloaded(), [content])
        (receipt,) = self.folder.glob("dumps/x/downloads/*/.receipt.json")
        self.assertEqual(json.loads(receipt.read_text())["sha256"], hashlib.sha256(content).hexdigest())
        self.assertEqual([name for name in self.files() if ".partial" in name], [])

    def test_run_takes_a_url_whatever_its_type_says_and_leaves_nothing(self):
        url = self.web.serve("/a b/é.nt.gz", Reply(gzip.compress(DUMP), headers={"Content-Encoding": "gzip"}))
        self.assert_counts(url, "--scratch", ".", name="é", m=3000)
        self.assertEqual(self.files(), [])
        self.assert_fails(self.web.root + "/none.nt", "/none.nt: HTTP status 404")

    def test_the_base_is_the_url(self):
        self.lodgraph("catalog", "add", "x", self.web.serve("/d/a.ttl", "<> <p> <#o> ."), self.web.serve("/b.zip", zip_of({"c.ttl": "<> <p> 1 ."})))
        self.lodgraph("prepare", "--from-db")
        subjects = [line.split()[0] for line in self.lodgraph("export", "x", "--to", "ntriples").stdout.splitlines()]
        self.assertEqual(subjects, [f"<{self.web.root}/d/a.ttl>", f"<{self.web.root}/b.zip/c.ttl>"])

    def test_the_base_has_no_password(self):
        url = self.web.serve("/a.ttl", "<> <p> 1 .")
        self.lodgraph("catalog", "add", "x", url.replace("//", "//me:secret@"))
        self.lodgraph("prepare", "--from-db")
        self.assertIn("Authorization", self.web.requests[0].headers)
        self.assertEqual(self.lodgraph("export", "x", "--to", "ntriples").stdout.split()[0], f"<{url}>")

    def test_no_message_has_the_password(self):
        cases = [([Reply(status=404)], ()), ([Reply(status=503), Reply(status=404)], ()), ([Reply(DUMP)], ("--max-size", "1K")),
                 ([Reply(PAGE)], ()), ([Reply(b"# nothing\n")], ()), ([Reply(triples(1) + "bad line\n")], ("--strict",))]
        for number, (replies, flags) in enumerate(cases):
            url = self.web.serve(f"/{number}.nt", *replies)
            self.lodgraph("catalog", "add", f"d{number}", url.replace("//", "//me:secret@"))
            messages = self.lodgraph("prepare", "--from-db", f"d{number}", *flags, status=None).stderr
            self.assertIn(url, messages)
            self.assertNotIn("secret", messages)

    def test_dropped_connections_are_resumed(self):
        for validator in ("ETag", "Last-Modified"):
            self.add(*[Reply(DUMP, validator=validator, drop_after=70_000)] * 3)
            self.web.paths()
            self.download("--overwrite-dl", "--retries", 0)
            self.assertEqual(self.ranges(), [None, "bytes=70000-", "bytes=140000-"])
            self.assert_stored(DUMP)

    def test_a_server_without_ranges_or_validators_starts_again(self):
        for options in ({"ranges": "ignored"}, {"validator": "none"}):
            self.add(Reply(DUMP, drop_after=70_000, **options), Reply(DUMP, **options))
            self.download("--overwrite-dl")
            self.assert_stored(DUMP)

    def test_a_file_that_changes_midway_is_never_spliced(self):
        for ranges in ("honoured", "unconditional"):
            self.add(Reply(DUMP, drop_after=70_000), Reply(OTHER, ranges=ranges))
            self.download("--overwrite-dl")
            self.assert_stored(OTHER)

    def test_a_file_that_never_arrives_whole_is_not_published(self):
        self.add(Reply(DUMP, drop_after=70_000, ranges="ignored"))
        self.download("--retries", 1, status=1)
        self.assertEqual((self.downloaded(), len(self.web.requests)), ([], 3))
        self.assertEqual(self.records("catalog", "list")[0]["cause"], "dead link")

    def test_a_killed_download_carries_on(self):
        self.add(Reply(DUMP, stall_after=100_000), DUMP)
        process = self.start("download", "--from-db")
        wait_until(lambda: [path for path in self.folder.glob("dumps/x/downloads/*/.partial") if path.stat().st_size == 100_000])
        process.kill()
        self.download()
        self.assertEqual(self.ranges(), [None, "bytes=100000-"])
        self.assert_stored(DUMP)

    def test_a_stalled_transfer_is_given_up(self):
        self.add(Reply(DUMP, stall_after=0))
        self.assertIn("too slow", self.download("--stall-timeout", 1, "--retries", 0, status=1))

    def test_retry_after_is_obeyed_and_a_dead_link_is_not_retried(self):
        self.add(Reply(status=429, headers={"Retry-After": 2}), Reply(status=503), DUMP)
        notes = self.download()
        self.assertEqual(re.findall(r"status (\d+); trying again in (\S+) s", notes), [("429", "2"), ("503", "1")])
        self.assert_stored(DUMP)
        self.add(Reply(status=410))
        self.web.paths()
        self.assertIn("HTTP status 410", self.download("--overwrite-dl", status=1))
        self.assertEqual(len(self.web.paths()), 1)
        self.assert_stored(DUMP)

    def test_a_finished_download_is_requested_again_only_when_asked(self):
        for validator in ("ETag", "Last-Modified"):
            self.add(Reply(DUMP, validator=validator))
            self.download("--overwrite-dl")
            self.web.paths()
            self.download()
            self.lodgraph("prepare", "--from-db")
            self.assertEqual(self.web.paths(), [])
            self.assertIn("1 dataset up to date", self.lodgraph("prepare", "--from-db", "--refresh").stderr)
            self.assertTrue({"If-None-Match", "If-Modified-Since"} & set(self.web.requests[0].headers))
            self.add(Reply(OTHER, validator=validator))
            self.download("--refresh")
            self.assertEqual(self.records("catalog", "list")[0]["status"], "downloaded")
            self.assertIn("4,000 edges", self.lodgraph("prepare", "--from-db", "--refresh").stderr)
            self.assert_stored(OTHER)

    def test_redirects_are_followed_up_to_ten(self):
        for hop in range(11):
            self.web.serve(f"/{hop}", Reply(b"Moved", 301 + hop % 3, {"Location": f"{hop + 1}"}))
        self.web.serve("/11", DUMP)
        self.assert_counts(self.web.root + "/1", m=3000)
        self.assert_fails(self.web.root + "/0", "more than 10 redirects")

    def test_no_catalog_and_no_redirect_reaches_a_local_file(self):
        secret = self.folder / self.write("secret.nt", DUMP)
        redirect = self.web.serve("/a.nt", Reply(status=302, headers={"Location": secret.as_uri()}))
        for url in (secret.as_uri(), str(secret), "secret.nt", redirect):
            self.record(full_download=[{"download_url": url, "mirror": [secret.as_uri()]}])
            self.lodgraph("prepare", "--from-db", status=1)
            self.lodgraph("catalog", "import", self.write("list.csv", f"name,url\ny,{url}\n"))
            self.lodgraph("prepare", "--from-db", "y", status=1)
        self.assertEqual([name for name in self.files() if name.endswith("graph.lodgraph")], [])

    def test_the_catalogs_checksum_is_checked(self):
        url = self.web.serve("/dump.nt", DUMP)
        for algorithm in ("md5", "sha1", "sha256", "sha512"):
            for content, status in ((OTHER, 1), (DUMP, 0)):
                package = {"name": "x", "resources": [{"path": url, "hash": f"{algorithm}:{hashlib.new(algorithm, content).hexdigest()}"}]}
                self.lodgraph("catalog", "import", self.write("datapackage.json", json.dumps(package)))
                self.assertEqual("checksum" in self.download("--overwrite-dl", status=status), status == 1)

    def test_another_serialisation_or_a_mirror_stands_in_for_a_dead_source_or_a_page(self):
        self.web.serve("/a.nq", PAGE)
        self.web.serve("/a.ttl", triples(1))
        self.web.serve("/ipfs/Qm1", triples(2, 1))
        urls = [{"download_url": f"{self.web.root}/{name}"} for name in ("a.rdf", "a.ttl", "a.nq", "a.nt")]
        self.record(full_download=[*urls, {"download_url": f"{self.web.root}/b.nt", "mirror": ["ipfs:Qm1"]}])
        self.assertIn("b.nt: HTTP status 404", self.lodgraph("prepare", "--from-db", status=1).stderr)
        self.assertEqual(self.web.paths(), ["/a.nt", "/a.nq", "/a.ttl", "/b.nt"])
        self.assertNotIn("dumps/x/graph.lodgraph", self.files())
        self.assertIn("3 edges", self.lodgraph("prepare", "--from-db", "--ipfs-gateway", self.web.root).stderr)
        self.assertEqual(self.web.paths(), ["/b.nt", "/ipfs/Qm1"])

    def test_a_part_that_is_not_rdf_is_a_missing_part(self):
        for body in (PAGE, '{"error": "gone"}', "Try again later", "", gzip.compress(PAGE.encode()), zip_of({"README": "Hello"})):
            self.lodgraph("catalog", "add", "x", self.web.serve("/a.nt", DUMP), self.web.serve("/b.nt", body))
            self.lodgraph("prepare", "--from-db", status=1)
            self.assertEqual(self.records("catalog", "list")[0]["cause"], "not RDF")

    def test_large_dumps_are_deferred(self):
        for headers in ({}, {"Content-Length": None}):
            self.add(Reply(DUMP, headers=headers))
            self.assertIn("deferred", self.download("--max-size", "100K"))
            self.assertEqual((self.records("catalog", "list")[0]["status"], self.downloaded()), ("deferred", []))
        self.download("--status", "deferred")
        self.assert_stored(DUMP)

    def test_a_host_gets_two_connections_at_most(self):
        rows = [f"d{i},{self.web.serve(f'/{i}.nt', Reply(triples(1), delay=0.3))}\n" for i in range(6)]
        self.lodgraph("catalog", "import", self.write("list.csv", "name,url\n" + "".join(rows)))
        self.download("--threads", 6)
        self.assertLessEqual(self.web.most_at_once, 2)
        self.assertEqual(len(self.web.paths()), 6)

    def test_a_proxy_is_used(self):
        origin = Web(self)
        self.web.serve("/a.nt", DUMP)
        self.assert_counts(origin.root + "/a.nt", "--proxy", self.web.root, m=3000)
        self.measure(origin.root + "/a.nt", env={"http_proxy": self.web.root})
        self.assertEqual((self.web.paths(), origin.paths()), ([origin.root + "/a.nt"] * 2, []))

    def test_https_is_verified(self):
        address = next(ADDRESSES)
        self.tool("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem "
                  f"-subj /CN=test -addext subjectAltName=IP:{address} 2> /dev/null")
        certificate = (self.folder / "cert.pem", self.folder / "key.pem")
        url = Web(self, certificate, address).serve("/a.nt", DUMP)
        self.assert_fails(url, "certificate")
        self.assert_counts(url, "--ca-file", "cert.pem", m=3000)
        self.assert_fails(Web(self, certificate).serve("/a.nt", DUMP), "certificate", words=("--ca-file", "cert.pem"))

    def test_ftp_resumes_and_revalidates(self):
        self.write("pub/dump.nt", DUMP)
        with open(self.folder / "ftp.log", "w") as log:
            server = subprocess.Popen([DEBIANS_PYTHON, "-m", "pyftpdlib", "-i", next(ADDRESSES), "-p", "0", "-d", "pub", "-D"],
                                      cwd=self.folder, stderr=log)
        self.addCleanup(lambda: (server.kill(), server.wait()))
        address = wait_until(lambda: re.search(r"server on (\S+:\d+)", (self.folder / "ftp.log").read_text()))[1]
        self.lodgraph("catalog", "add", "x", f"ftp://{address}/dump.nt")
        self.download()
        self.assert_stored(DUMP)

        (part,) = self.folder.glob("dumps/x/downloads/*/")
        (part / ".receipt.json").rename(part / ".partial.json")
        (part / ".partial").write_bytes(DUMP[:5000])
        self.download()
        self.assertIn("REST 5000", (self.folder / "ftp.log").read_text())
        self.assert_stored(DUMP)

        before = (part / "dump.nt").stat().st_ino
        self.download("--refresh")
        self.assertEqual((part / "dump.nt").stat().st_ino, before)
        self.write("pub/dump.nt", OTHER)
        self.download("--refresh")
        self.assert_stored(OTHER)
