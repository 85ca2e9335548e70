"""Small webs of data on loopback. Their IRIs lead nowhere else."""
from harness import CommandLineTest
from web import Reply, Web

PREFIXES = """@prefix : <http://e.org/> . @prefix foaf: <http://xmlns.com/foaf/0.1/> . @prefix dcterms: <http://purl.org/dc/terms/> .
@prefix dbr: <http://dbpedia.org/resource/> . @prefix dbp: <http://dbpedia.org/property/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
"""
E = ("--prefix", "e=http://e.org/")


def typed(media_type, body, **options):
    return Reply(body, **options | {"headers": {"Content-Type": media_type} | options.get("headers", {})})


def turtle(body, **options):
    return typed("text/turtle", PREFIXES + body, **options)


def moved(target, status=303):
    return Reply(b"See there", status, {"Location": target})


class LinkedDataTest(CommandLineTest):
    def setUp(self):
        super().setUp()
        self.webs = []

    def web(self, **options):
        self.webs.append(Web(self, **options))
        return self.webs[-1]

    def quick(self):
        """No delay, and all the servers of this test allowed."""
        return ["--delay", 0, "--allow-host", ",".join(web.server.server_address[0] for web in self.webs)]

    def requests(self):
        """Since the last call, without those for robots.txt."""
        return sorted(path for web in self.webs for path in web.paths() if path != "/robots.txt")

    def ends(self, start, path, *words, **options):
        words = words if "--dataset" in words else ("--web", *self.quick(), *words)
        return [record["vertex"] for record in self.records("walk", start, "--path", path, *E, *words, **options)]

    def values(self, start, *words, **options):
        """The objects of e:v, which are plain literals."""
        return [term.strip('"') for term in self.ends(start, "e:v", *words, **options)]

    def failure(self, start, *words):
        return self.lodgraph("walk", start, "--web", "--edges", "--delay", 0, *words, status=1).stderr

    def cached(self, iri):
        return next(record for record in self.records("cache") if record["document"] == iri)
