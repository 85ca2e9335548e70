"""Times NetworKit's exact diameter of the largest component, on the edgelist that duckdb_prepare.py wrote.

    python networkit_diameter.py FOLDER SECONDS

Prints the seconds to load the simple graph from sorted arrays and extract the component, then the seconds of the
search and its result. If the search takes longer than SECONDS, the second line is missing.
"""
import multiprocessing
import signal
import sys
import time

import duckdb
import networkit as nk
import numpy as np


def search(folder, patience):
    duckdb.execute("SET enable_progress_bar = false")
    pairs = duckdb.execute("SELECT DISTINCT least(s, o) AS a, greatest(s, o) AS b FROM read_parquet(?) WHERE s != o ORDER BY a, b",
                           [f"{folder}/edges.parquet"]).fetchnumpy()
    started = time.perf_counter()
    simple = nk.GraphFromCoo((pairs["a"].astype(np.uint64), pairs["b"].astype(np.uint64)), n=int(pairs["b"].max()) + 1)
    component = nk.components.ConnectedComponents.extractLargestConnectedComponent(simple, True)
    loaded = time.perf_counter()
    print(f"{loaded - started:.3f}", flush=True)
    signal.alarm(patience)
    diameter, _ = nk.distance.Diameter(component, algo=nk.distance.DiameterAlgo.EXACT).run().getDiameter()
    print(f"{time.perf_counter() - loaded:.3f}", diameter)


if __name__ == "__main__":
    process = multiprocessing.get_context("spawn").Process(target=search, args=[sys.argv[1], int(sys.argv[2])])
    process.start()
    process.join()
    sys.exit(0 if process.exitcode == -signal.SIGALRM else process.exitcode)
