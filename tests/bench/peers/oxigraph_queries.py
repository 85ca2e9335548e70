"""Loads a dump into Oxigraph's store in memory, and times queries, with their results written as TSV.

    python oxigraph_queries.py DUMP QUERY...

Prints each query's number of answers, and the best of three times.
"""
import pathlib
import sys
import time

import pyoxigraph

store = pyoxigraph.Store()
store.bulk_load(path=sys.argv[1], format=pyoxigraph.RdfFormat.N_TRIPLES)
for path in sys.argv[2:]:
    text, seconds = pathlib.Path(path).read_text(), []
    while len(seconds) < 3 and sum(seconds) < 1:
        started = time.perf_counter()
        results = store.query(text).serialize(format=pyoxigraph.QueryResultsFormat.TSV)
        seconds.append(time.perf_counter() - started)
    print(results.count(b"\n") - 1, min(seconds), flush=True)
