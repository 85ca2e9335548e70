"""Loads each window into a new Oxigraph store, and asks it:  oxigraph_windows.py hubs|gossip STREAM.nq STATIC.trig

Prints the seconds, and the sum of the answers. Cutting the stream into steps is not timed.
"""
import collections
import datetime
import sys
import time

from pyoxigraph import NamedNode, RdfFormat, Store

QUERIES = {
    "hubs": """SELECT (COUNT(DISTINCT ?x) AS ?n) {
        { SELECT ?x (COUNT(*) AS ?long) { ?c :callee ?x } GROUP BY ?x }
        { SELECT ?x (COUNT(*) AS ?short) { GRAPH :short { ?c :callee ?x } } GROUP BY ?x }
        GRAPH :bg { ?x :hasStandardDeviation ?s } FILTER ((?short - ?long / 12) / ?s > 2) }""",
    "gossip": "SELECT (COUNT(DISTINCT ?x) AS ?n) { :Alice (:calls/:calls)+ ?x }",  # in place of reasoning, and far less work
}

example, stream, static = sys.argv[1:]
steps = collections.defaultdict(list)
for line in open(stream):
    if "generatedAtTime" in line:
        step = steps[-(-datetime.datetime.fromisoformat(line.split('"')[1]).timestamp() // 600)]
    else:
        step.append(line.rsplit(" ", 2)[0] + " .\n")
texts = ["".join(step).encode() for step in steps.values()]

started, total = time.perf_counter(), 0
for close in range(len(texts)):
    store = Store()
    store.bulk_load(b"".join(texts[max(0, close - 11):close + 1]), RdfFormat.N_TRIPLES, lenient=True)
    if example == "hubs":
        store.bulk_load(texts[close], RdfFormat.N_TRIPLES, to_graph=NamedNode("http://example.org/short"), lenient=True)
        store.bulk_load(path=static)
    total += int(next(store.query("PREFIX : <http://example.org/> " + QUERIES[example]))["n"].value)
print(time.perf_counter() - started, total)
