"""A whole study, with the commands that a new user takes from the README."""
import csv
import gzip
import io
import json
import signal
import subprocess

from harness import CommandLineTest
from web import Reply, Web, wait_until

SAME_AS = "<http://www.w3.org/2002/07/owl#sameAs>"


def ring(host, numbers):
    """Each thing has a name, and leads to the next."""
    return [line for number, following in zip(numbers, [*numbers[1:], numbers[0]]) for line in (
        f'<http://{host}/{number}> <http://e.org/name> "{host} {number}" .\n',
        f"<http://{host}/{number}> <http://e.org/next> <http://{host}/{following}> .\n")]


# Of the 1,000 places, `rivers` names 30 itself, and `towns` reaches 200 only by owl:sameAs.
DUMPS = {
    "places": ring("places.example", range(1000)),
    "rivers": ring("places.example", range(190, 220)) + ring("rivers.example", range(50)),
    "towns": ring("towns.example", range(300))
    + [f"<http://towns.example/{number}> {SAME_AS} <http://places.example/{number}> .\n" for number in range(200)],
}
SIZES = {"places": (2000, 2000), "rivers": (160, 160), "towns": (800, 800)}
HALF = 50_000


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


class Study(CommandLineTest):
    def test_from_a_catalog_to_a_workload(self):
        self.import_catalog()
        self.interrupt_and_resume()
        self.analyse()
        self.report()
        self.find_a_partner()
        self.sample()
        self.generate_a_workload()
        self.assertEqual(self.web.paths(), [])

    def statuses(self):
        return {record["name"]: record["status"] for record in self.records("catalog", "list")}

    def import_catalog(self):
        self.web = Web(self)
        places, rivers, towns = ("".join(DUMPS[name]).encode() for name in ("places", "rivers", "towns"))
        urls = {"places": self.web.serve("/places.nt", Reply(places, stall_after=HALF), places),
                "rivers": self.web.serve("/rivers.ttl", rivers),
                "towns": self.web.serve("/towns.nt.gz", gzip.compress(towns)),
                "gone": self.web.root + "/gone.nt"}
        catalog = {name: {"identifier": name, "title": f"All {name}", "domain": "geography", "full_download": [{"download_url": url}]}
                   for name, url in urls.items()}
        done = self.lodgraph("catalog", "import", self.web.serve("/lod-data.json", json.dumps(catalog)))
        self.assertIn("imported 4 datasets", done.stderr)
        self.assertEqual(self.statuses(), dict.fromkeys(urls, "new"))
        self.assertEqual(self.web.paths(), ["/lod-data.json"])

    def interrupt_and_resume(self):
        process = self.start("prepare", "--from-db", "--threads", 3, stderr=subprocess.DEVNULL,
                             preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        interrupted = {"places": "new", "rivers": "prepared", "towns": "prepared", "gone": "failed"}
        wait_until(lambda: self.statuses() == interrupted)
        wait_until(lambda: any(path.stat().st_size == HALF for path in self.folder.glob("dumps/places/downloads/*/*")))
        process.send_signal(signal.SIGINT)
        self.assertIn(process.wait(60), (-signal.SIGINT, 128 + signal.SIGINT))
        self.assertEqual(self.statuses(), interrupted)

        self.web.paths()
        done = self.lodgraph("prepare", "--from-db", "--threads", 3, status=1)
        self.assertIn("dead link: gone", done.stderr)
        self.assertEqual({request.target: request.headers.get("Range") for request in self.web.requests},
                         {"/places.nt": f"bytes={HALF}-", "/gone.nt": None})
        self.web.paths()
        self.assertEqual(self.statuses(), interrupted | {"places": "prepared"})
        (failure,) = self.records("catalog", "list", "--status", "failed")
        self.assertIn("404", failure["error"])

    def analyse(self):
        self.lodgraph("analysis", "--from-db", "rivers")
        rest = self.lodgraph("analysis", "--from-db").stderr
        self.assertEqual({name for name in DUMPS if f"{name}: computed" in rest}, {"places", "towns"})
        self.assertEqual(self.statuses(), dict.fromkeys(DUMPS, "analysed") | {"gone": "failed"})
        results = {row["name"]: row for row in rows(self.lodgraph("catalog", "results").stdout)}
        self.assertEqual({name: (int(row["n"]), int(row["m"])) for name, row in results.items()}, SIZES)
        self.assertEqual({name: int(row["pseudo_diameter"]) for name, row in results.items()},
                         {"places": 999, "rivers": 49, "towns": 299})
        self.assertIn("dumps/places/distribution_degree.svg", self.files())

    def report(self):
        self.lodgraph("report", "-o", "report.html")
        page = (self.folder / "report.html").read_text()
        for phrase in ("All places", "All rivers", "All towns", "dead link", "<svg"):
            self.assertTrue(phrase in page, phrase)

    def find_a_partner(self):
        choices = rows(self.lodgraph("connectivity", "discover", "places", "--by", "overlap", "--format", "csv").stdout)
        self.assertEqual([(row["datasets"], int(row["overlap"])) for row in choices[1:]],
                         [("towns", 200), ("rivers", 30), ("rivers towns", 220)])
        best = rows(self.lodgraph("connectivity", "lattice", "--top", 1, "--max-level", 3, "--format", "csv").stdout)
        self.assertEqual([(row["datasets"], int(row["common"])) for row in best], [("places towns", 200), ("places rivers towns", 10)])

    def sample(self):
        self.lodgraph("sample", "towns", "--forest-fire", 0.25, "--as", "small")
        triples = self.lodgraph("export", "small", "--to", "ntriples").stdout.splitlines(keepends=True)
        self.assertEqual(len(set(triples)), 200)
        self.assertLessEqual(set(triples), set(DUMPS["towns"]))

    def generate_a_workload(self):
        self.lodgraph("workload", "small", "-o", "queries")
        manifest = rows((self.folder / "queries/manifest.csv").read_text())
        self.assertLessEqual({"linear", "star"}, {row["family"] for row in manifest})
        files = [f"queries/{row['file']}" for row in manifest]
        small, whole = ([int(row["answers"]) for row in rows(self.lodgraph("query", name, *files, "--time", "--format", "csv").stdout)]
                        for name in ("small", "towns"))
        self.assertEqual(small, [int(row["answers"]) for row in manifest])
        self.assertTrue(min(small) > 0 and min(whole) > 0, (small, whole))
