"""Prints the seconds that DuckDB takes for the counts of the feature `rdf`, and then the counts as JSON.

    python duckdb_rdf.py FOLDER

The tables are those of duckdb_prepare.py. Loading them into memory is not timed.
"""
import json
import sys
import time

import duckdb

db = duckdb.connect()
db.execute("SET enable_progress_bar = false")
for table in ("edges", "terms", "predicates"):
    db.execute(f"CREATE TABLE {table} AS FROM read_parquet(?)", [f"{sys.argv[1]}/{table}.parquet"])
counts = {}


def count(names, query):
    counts.update(zip(names.split(), db.execute(query).fetchone()))


def spread(name, column, table):
    count(f"max_{name} mean_{name}", f"SELECT max({column}), avg({column}) FROM {table}")


# A predicate list is named by a sum of hashes. That of 0 is 0, and would leave a predicate out.
started = time.perf_counter()
db.execute("CREATE TABLE pairs AS SELECT DISTINCT s, o FROM edges")
for end, side, other_side in (("s", "out", "in"), ("o", "in", "out")):
    db.execute(f"CREATE TABLE {end}p AS SELECT {end} AS v, p, count(*) AS triples FROM edges GROUP BY ALL")
    db.execute(f"CREATE TABLE {end} AS SELECT v, sum(triples) AS triples, count(*) AS labels, sum(hash(hash(p + 1))) AS list FROM {end}p GROUP BY v")
    db.execute(f"CREATE TABLE p{end} AS SELECT p, sum(triples) AS triples, count(*) AS ends FROM {end}p GROUP BY p")
    spread(f"partial_{side}_degree", "triples", f"{end}p")
    spread(f"{side}_degree", "triples", end)
    spread(f"labelled_{side}_degree", "labels", end)
    spread(f"direct_{side}_degree", "others", f"(SELECT count(*) AS others FROM pairs GROUP BY {end})")
    spread(f"predicate_{other_side}_degree", "ends", f"p{end}")
spread("predicate_degree", "triples", "ps")
spread("predicate_list_degree", "subjects", "(SELECT count(*) AS subjects FROM s GROUP BY list)")
count("subjects objects predicates", "SELECT (SELECT count(*) FROM s), (SELECT count(*) FROM o), (SELECT count(*) FROM ps)")
count("literals blank_nodes", "SELECT count_if(starts_with(term, '\"')), count_if(starts_with(term, '_')) FROM terms")
IS_TYPE = "p = (SELECT id FROM predicates WHERE term = '<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>')"
count("typed_subjects distinct_classes", f"SELECT (SELECT count(*) FROM sp WHERE {IS_TYPE}), (SELECT count(*) FROM op WHERE {IS_TYPE})")
db.execute("CREATE TABLE also_vertices AS SELECT terms.id AS v FROM terms JOIN predicates USING (term)")
db.execute("SELECT (SELECT count(*) FROM s JOIN also_vertices USING (v)), (SELECT count(*) FROM o JOIN also_vertices USING (v))").fetchone()
print(f"{time.perf_counter() - started:.3f}", json.dumps(counts, default=float))
