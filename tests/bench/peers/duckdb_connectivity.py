"""The closure, the indexes and the direct counts of `lodgraph connectivity`, in DuckDB.

    python duckdb_connectivity.py FOLDER [DUMP...]

Given dumps, it only makes their integer and term tables, as duckdb_prepare.py does. Otherwise it works on those, and
prints the seconds, and then for each kind the number of direct counts, their sum, and their sum over the datasets.

It gets the shortcuts that lodgraph takes: terms become hashes (of only 64 bits), only what occurs twice gets a list of
datasets, and only the triples that can have an equal are grouped.
"""
import json
import pathlib
import runpy
import sys
import time

import duckdb

OWL = "http://www.w3.org/2002/07/owl#"
TYPE = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"


def load(folder, dumps):
    for number, dump in enumerate(dumps):
        sys.argv[1:] = [dump, f"{folder}/d={number}"]
        runpy.run_path(str(pathlib.Path(__file__).with_name("duckdb_prepare.py")))["db"].close()


def find_terms(db):
    """Kinds are 0 for an entity, 1 for a class, 2 for a property and 3 for a literal."""
    db.execute(f"""
        CREATE TABLE vertices AS SELECT d, id, term[1] = '"' AS is_literal,
            hash(CASE WHEN term[1] = '"' THEN lower(regexp_extract(term, '^".*"')) ELSE term END) AS key FROM terms WHERE term[1] != '_';
        CREATE TABLE labels AS SELECT d, id, hash(term) AS key, term = '{TYPE}' AS is_type,
            list_position(['<{OWL}sameAs>', '<{OWL}equivalentClass>', '<{OWL}equivalentProperty>'], term) - 1 AS links FROM predicates;
        CREATE TABLE links AS SELECT a.key AS a, b.key AS b, links AS kind FROM edges e JOIN labels l ON (l.d, l.id) = (e.d, p) AND links IS NOT NULL
            JOIN vertices a ON (a.d, a.id) = (e.d, s) JOIN vertices b ON (b.d, b.id) = (e.d, o) WHERE NOT b.is_literal;
        CREATE TABLE kinds AS SELECT key, max(kind) AS kind FROM (
            SELECT key, 2 AS kind FROM labels UNION ALL SELECT unnest([a, b]), kind FROM links WHERE kind > 0
            UNION ALL SELECT key, 1 FROM (SELECT DISTINCT e.d, o FROM edges e JOIN labels l ON (l.d, l.id) = (e.d, p) AND is_type) t
                JOIN vertices v ON (v.d, v.id) = (t.d, o) WHERE NOT is_literal) GROUP BY key""")


def close_links(db):
    """Hangs each root under the lowest that it is linked to, and jumps, until no link is left between two trees."""
    db.execute("""CREATE TABLE open AS SELECT DISTINCT least(a, b) AS low, greatest(a, b) AS high FROM links l
                  LEFT JOIN kinds x ON x.key = a LEFT JOIN kinds y ON y.key = b
                  WHERE a != b AND coalesce(x.kind, 0) = l.kind AND coalesce(y.kind, 0) = l.kind;
                  CREATE TABLE closure (key UBIGINT, root UBIGINT)""")
    while db.execute("SELECT count(*) FROM open").fetchone()[0]:
        db.execute("CREATE OR REPLACE TABLE step AS SELECT high AS key, min(low) AS root FROM open GROUP BY high")
        while db.execute("UPDATE step SET root = up.root FROM step up WHERE up.key = step.root").fetchone()[0]:
            pass
        db.execute("""UPDATE closure SET root = step.root FROM step WHERE step.key = closure.root;
                      INSERT INTO closure FROM step;
                      CREATE OR REPLACE TABLE open AS SELECT DISTINCT least(a, b) AS low, greatest(a, b) AS high FROM (
                          SELECT coalesce(x.root, low) AS a, coalesce(y.root, high) AS b
                          FROM open LEFT JOIN step x ON x.key = low LEFT JOIN step y ON y.key = high) WHERE a != b""")


def count_holders(db, rows, key):
    db.execute(f"""CREATE OR REPLACE TABLE held AS SELECT kind, {key}, min(d) AS first, min(d) != max(d) AS is_shared, count(*) AS uses FROM {rows} GROUP BY ALL;
                   INSERT INTO counts SELECT kind, [first], count(*) FROM held WHERE NOT is_shared GROUP BY ALL;
                   INSERT INTO counts SELECT kind, datasets, count(*) FROM (SELECT kind, list_sort(list_distinct(list(d))) AS datasets
                       FROM {rows} SEMI JOIN (FROM held WHERE is_shared) USING ({key}) GROUP BY kind, {key}) GROUP BY ALL""")


def count_all(db):
    db.execute("""CREATE TABLE counts (kind INTEGER, datasets USMALLINT[], count BIGINT);
                  CREATE TABLE elements AS SELECT d, id, is_label, coalesce(root, key) AS element, CASE WHEN is_literal THEN 3 ELSE coalesce(kind, 0) END AS kind
                  FROM (SELECT d, id, false AS is_label, key, is_literal FROM vertices UNION ALL SELECT d, id, true, key, false FROM labels)
                  LEFT JOIN closure USING (key) LEFT JOIN kinds USING (key); DROP TABLE vertices""")
    count_holders(db, "elements", "element")
    db.execute("""
        CREATE TABLE repeated AS SELECT d, id, is_label, element, is_shared, count(*) OVER (PARTITION BY d, is_label, element) > 1 AS is_merged
            FROM elements JOIN held USING (element) WHERE uses > 1;
        CREATE TABLE marked AS FROM repeated UNION ALL SELECT d, id, is_label, element, false, false FROM elements ANTI JOIN (FROM held WHERE uses > 1) USING (element);
        DROP TABLE repeated; DROP TABLE elements;
        CREATE TABLE triples AS SELECT 4 AS kind, e.d, CASE WHEN (a.is_shared AND b.is_shared AND c.is_shared) OR a.is_merged OR b.is_merged OR c.is_merged
                THEN hash(a.element, b.element, c.element) END AS triple
            FROM edges e JOIN labels l ON (l.d, l.id) = (e.d, p) AND links IS NULL JOIN marked a ON (a.d, a.id) = (e.d, s) AND NOT a.is_label
            JOIN marked b ON (b.d, b.id) = (e.d, p) AND b.is_label JOIN marked c ON (c.d, c.id) = (e.d, o) AND NOT c.is_label;
        INSERT INTO counts SELECT 4, [d], count(*) FROM triples WHERE triple IS NULL GROUP BY ALL""")
    count_holders(db, "(FROM triples WHERE triple IS NOT NULL)", "triple")
    db.execute("CREATE TABLE direct_counts AS SELECT kind, datasets, sum(count) AS count FROM counts GROUP BY ALL")


def main(folder):
    db = duckdb.connect(config={"preserve_insertion_order": False, "memory_limit": "12GB", "temp_directory": f"{folder}/spill"})
    db.execute("SET enable_progress_bar = false")
    started = time.perf_counter()
    for table in ("terms", "predicates", "edges"):
        db.execute(f"CREATE VIEW {table} AS FROM read_parquet('{folder}/*/{table}.parquet', hive_types = {{'d': USMALLINT}})")
    for phase in (find_terms, close_links, count_all):
        phase(db)
    seconds = time.perf_counter() - started
    rows = db.execute("SELECT kind, count(*), sum(count), sum(count * len(datasets)) FROM direct_counts GROUP BY kind").fetchall()
    print(f"{seconds:.2f}", json.dumps({("entities", "classes", "properties", "literals", "triples")[kind]: sums for kind, *sums in rows}))


if __name__ == "__main__":
    load(sys.argv[1], sys.argv[2:]) if sys.argv[2:] else main(sys.argv[1])
