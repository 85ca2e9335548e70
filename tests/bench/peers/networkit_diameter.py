"""Times NetworKit's exact diameter of the largest component, on the edgelist that duckdb_prepare.py wrote.

    python networkit_diameter.py FOLDER SECONDS

Prints the seconds to load the simple graph from sorted arrays and extract the component, then the seconds of the
search and its result. If the search takes longer than SECONDS, the second line is missing.
"""
import multiprocessing
import sys
import time

import duckdb
import networkit as nk
import numpy as np


def search(folder):
    pairs = duckdb.execute("SELECT DISTINCT least(s, o) AS a, greatest(s, o) AS b FROM read_parquet(?) WHERE s != o ORDER BY a, b",
                           [f"{folder}/edges.parquet"]).fetchnumpy()
    started = time.perf_counter()
    simple = nk.GraphFromCoo((pairs["a"].astype(np.uint64), pairs["b"].astype(np.uint64)), n=int(pairs["b"].max()) + 1)
    component = nk.components.ConnectedComponents.extractLargestConnectedComponent(simple, True)
    loaded = time.perf_counter()
    print(f"{loaded - started:.3f}", flush=True)
    diameter, _ = nk.distance.Diameter(component, algo=nk.distance.DiameterAlgo.EXACT).run().getDiameter()
    print(f"{time.perf_counter() - loaded:.3f}", diameter)


if __name__ == "__main__":
    process = multiprocessing.get_context("spawn").Process(target=search, args=[sys.argv[1]], daemon=True)
    process.start()
    process.join(float(sys.argv[2]))
    sys.exit(process.exitcode)
