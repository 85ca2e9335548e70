"""Runs every command that the README, the manual and --help show.

Each block runs in order, in a fresh folder. A new example that names a new file or dataset needs it in `write_files` or DATASETS.

No public host can be reached. Every IRI that is looked up is mapped to the test's server, and that server, which forwards nothing,
is the proxy for all else. It has no TLS, so https in a command becomes http. Slurm is not on the PATH: test_slurm.py has a cluster.
"""
import contextlib
import gzip
import json
import os
import re
import shlex
import shutil
import sqlite3
import subprocess

from harness import LODGRAPH, PROJECT, CommandLineTest, generated, rdfxml, triples
from linked_data import turtle
from web import Web

# Lines that install, build or test. Any other line of a block must run lodgraph.
NOT_OURS = ("third_party/install", "cmake ", "cpack ", "docker build ", "tests/run", "tests/bench/run")
TOOLS = ("head", "zcat", "gzip")
DATASETS = {"core": "publications", "webisalod": "linguistics", "education-data-gov-uk": "government", "nomisma": "media",
            "stw": "publications", "bgs": "geography", "dbpedia": "cross_domain", "dbpedia-links": "cross_domain"}
SHARED_FACTS = triples(120) + """<http://dbpedia.org/resource/Athens> <http://www.w3.org/2004/02/skos/core#prefLabel> "Athens" .
<http://dbpedia.org/resource/Athens> <http://www.w3.org/2002/07/owl#sameAs> <http://e.org/s0> .
"""
DOCUMENTS = {
    "/dbpedia.org/resource/Grateful_Dead": """dbr:Grateful_Dead dbp:pastMembers dbr:Jerry_Garcia ; dbp:associatedActs dbr:RatDog ;
                                              <http://dbpedia.org/ontology/associatedBand> dbr:RatDog .""",
    "/dbpedia.org/resource/Jerry_Garcia": 'dbr:Jerry_Garcia foaf:name "Jerry Garcia" .',
    "/dbpedia.org/resource/RatDog": 'dbr:RatDog foaf:name "RatDog" .',
    "/example.org/people/": "<http://example.org/people/> foaf:member <http://example.org/people/ada> .",
    "/example.org/people/ada": "<http://example.org/people/ada> foaf:made <http://example.org/notes> .",
    "/example.org/notes": '<http://example.org/notes> dcterms:title "Notes" .',
}
SHELL = """set -o pipefail
lodgraph() {
  case " $* " in
    " crawl "* | *" --web "*) set -- "$@" --map "http://=$http_proxy/" --map "https://=$http_proxy/" --delay 0 ;;
  esac
  "$LODGRAPH" "$@"
}
"""


def commands_of(block):
    """A command goes on to the next line inside quotes, and after a backslash or a bar."""
    command = ""
    for line in block.splitlines():
        command += line + "\n"
        with contextlib.suppress(ValueError):
            if not line.endswith(("\\", "|")):
                if shlex.split(command, comments=True):
                    yield from (part.strip() for part in command.split(" && "))
                command = ""
    assert not command, f"a quote is not closed: {command}"


def manual_blocks():
    for page in (PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))):
        for language, block in re.findall(r"^ *```(\w*)\n(.*?)^ *```$", page.read_text(), re.M | re.S):
            if language == "sh":
                commands = [re.sub(r"^(build/|docker run .*? )(?=lodgraph )", "", command) for command in commands_of(block)]
                yield page.name, [command for command in commands if not command.startswith(NOT_OURS)]
            else:
                assert not re.search(r"^[\s$]*lodgraph ", block, re.M), f"{page.name} has a command in a block that is not sh"


def help_blocks(*words):
    text = subprocess.run([LODGRAPH, *words, "--help"], capture_output=True, text=True, check=True).stdout

    def section(title):
        return "".join(re.findall(rf"^{title}:\n((?:  .*\n)+)", text, re.M))

    without_remarks = re.sub(r"(?<=\S)  +.*", "", section("Examples"))
    yield " ".join([*words, "--help"]), list(commands_of(without_remarks))
    for subcommand in re.findall(r"^  (\S+)", section("Subcommands"), re.M):
        yield from help_blocks(*words, subcommand)


class Manual(CommandLineTest):
    def setUp(self):
        super().setUp()
        self.top, self.web = self.folder, Web(self)
        (self.top / "bin").mkdir()
        for tool in TOOLS:
            (self.top / "bin" / tool).symlink_to(shutil.which(tool))
        self.environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        self.environment |= {f"{scheme}_proxy": self.web.root for scheme in ("http", "https", "ftp", "all")}
        self.environment |= {"PATH": str(self.top / "bin"), "LODGRAPH": LODGRAPH}

        self.folder = self.top / "files"
        self.write_files()
        self.folder = shutil.copytree(self.folder, self.top / "workspace")
        for command in ("catalog import lod-data.json", "prepare --from-db", "analysis --from-db core webisalod",
                        "crawl dead --from dbr:Grateful_Dead --along dbp:associatedActs,dbp:pastMembers",
                        "workload core -o queries --shape star"):
            self.check(f"lodgraph {command}")
        shutil.copytree(self.folder / "queries", self.folder / "workload")

    def write_files(self):
        dump = generated("encyclopedia", 600) + SHARED_FACTS.encode()
        shutil.copytree(PROJECT / "docs/examples", self.folder)
        self.write("docs/example.ttl", (PROJECT / "docs/example.ttl").read_bytes())
        for name in ("dump.nt", "core.ttl", "a.ttl", "b.dump", "folder/a.nt", "part1.ttl", "part2.ttl", "more.ttl", "data.txt", "extra.nt"):
            self.write(name, dump)
        for name in ("dump.nt.gz", "core.nt.gz", "big.nt.gz"):
            self.write(name, gzip.compress(dump))
        self.tool("for name in core.tar.bz2 b.tar.xz dump.tar.gz; do tar caf $name core.ttl; done")
        for name in ("vocab", "dump"):
            shutil.make_archive(self.folder / name, "zip", self.folder, "docs")
        self.write("ontology.owl", rdfxml('<e:Class rdf:about="http://e.org/River"/>'))
        self.write("dump.trig.gz", gzip.compress((self.folder / "calls.trig").read_bytes()))
        for name in ("calls.nq", "texts.nq"):
            self.write(name, self.converted("calls.trig", "--to", "nquads"))

        self.write("question.rq", "SELECT * { { <http://dbpedia.org/resource/Grateful_Dead> ?p ?o } UNION { ?s <http://e.org/p> ?o } }")
        self.write("mine.rq", "SELECT ?b WHERE { ?a %p1% %thing% . ?a %p2% ?b }")
        window = "FROM NAMED WINDOW :{0}-window ON :{0} [RANGE PT10M]".format
        self.write("first.rspql", f"REGISTER STREAM :out AS CONSTRUCT {{ ?b :calledBy ?a }} {window('calls')} WHERE {{ ?a :calls ?b }}")
        self.write("second.rspql", f"SELECT ?b {window('out')} WHERE {{ ?b :calledBy ?a }}")
        self.write("both.rspql", f"SELECT ?a {window('calls')} {window('texts')} WHERE {{ ?a :calls ?b }}")

        for path, body in DOCUMENTS.items():
            self.web.serve(path, turtle(body))
        url = self.web.serve("/core.nt.gz", gzip.compress(dump))
        self.web.serve("/.well-known/void", turtle(f"<#core> a <http://rdfs.org/ns/void#Dataset> ; dcterms:identifier 'core' ; "
                                                   f"<http://rdfs.org/ns/void#dataDump> <{url}> ."))
        self.web.serve("/core/datapackage.json", json.dumps({"name": "core", "resources": [{"path": url}]}))
        small = self.web.serve("/small.nt", SHARED_FACTS)
        self.write("lod-data.json", json.dumps({
            name: {"identifier": name, "domain": domain, "full_download": [{"download_url": url if name == "core" else small}]}
            for name, domain in DATASETS.items()}))
        self.write("list.csv", f"name,url\ncore,{url}\n")
        self.write("study-2017-results.csv", "name,n,m\ncore,10,20\nwebisalod,30,40\n")
        with contextlib.closing(sqlite3.connect(self.folder / "lodcc.db")) as database, database:
            database.execute("CREATE TABLE stats AS SELECT 'core' name, 'Core' title, 'publications' domain, ? url, "
                             "? application_n_triples, '' application_n_quads, '' text_turtle, '' text_n3, "
                             "'' application_rdf_xml, '' unknown", (self.web.root + "/core", url))

    def check(self, command):
        self.assertRegex(command, r"(^|\|\s+)lodgraph ", "neither lodgraph nor one of NOT_OURS")
        done = subprocess.run([shutil.which("bash"), "-c", SHELL + command.replace("https://", "http://")], cwd=self.folder,
                              env=self.environment, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=600)
        self.assertNotIn("Sanitizer", done.stderr)
        lacks_cluster = "--slurm" in command and done.returncode == 1 and re.search("scontrol|sbatch", done.stderr)
        is_cut_off = command.endswith("| head") and done.returncode == 141
        if not lacks_cluster and not is_cut_off:
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertNotIn("error:", done.stderr)

    def check_all(self, blocks):
        for number, (place, commands) in enumerate(blocks):
            # A block that imports a catalog shows how to begin, so it gets no workspace.
            begins = any("catalog import" in command for command in commands)
            self.folder = shutil.copytree(self.top / ("files" if begins else "workspace"), self.top / str(number))
            for command in commands:
                with self.subTest(place=place, command=command):
                    self.check(command)

    def test_the_readme_and_the_manual(self):
        blocks = list(manual_blocks())
        self.assertIn(("README.md", ["lodgraph run docs/example.ttl"]), blocks)
        self.check_all(blocks)

    def test_the_examples_of_each_help(self):
        blocks = dict(help_blocks())
        self.assertIn("connectivity discover --help", blocks)
        self.assertEqual([place for place, commands in blocks.items() if not commands], [])
        self.check_all(blocks.items())
