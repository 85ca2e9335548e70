"""Times the measures in NetworKit, graph-tool or igraph, on the edgelist that duckdb_prepare.py wrote.

    python graph_libraries.py networkit|graph-tool|igraph FOLDER [LAST_STEP]

Prints one line of seconds per step. `load` builds the graph from arrays already in memory.
The steps up to `diameter` are the core set; the rest are the heavier measures.
"""
import sys
import time

import duckdb
import numpy as np


def networkit_steps(s, o, n):
    import networkit as nk

    g = nk.GraphFromCoo((s.astype(np.uint64), o.astype(np.uint64)), n=n, directed=True)
    yield "load"
    for outgoing in (True, False):
        np.sort(nk.centrality.DegreeCentrality(g, outDeg=outgoing, ignoreSelfLoops=False).run().scores())
    yield "degrees"
    rank = nk.centrality.PageRank(g, tol=1e-6, distributeSinks=nk.centrality.SinkHandling.DistributeSinks)
    rank.norm = nk.centrality.Norm.L1_NORM
    rank.run()
    yield "pagerank"
    strong = nk.components.StronglyConnectedComponents(g).run().getPartition()
    part = np.array(strong.getVector())
    source = int(np.argmax(np.bincount(part)[part]))
    for _ in range(2):  # the fewest sweeps a pseudo-diameter needs
        search = nk.distance.BFS(g, source, storePaths=False, storeNodesSortedByDistance=True).run()
        source = search.getNodesSortedByDistance()[-1]
    yield "diameter"
    nk.components.WeaklyConnectedComponents(g).run()
    yield "weak_components"
    pairs = np.sort((np.minimum(s, o).astype(np.uint64) << 32 | np.maximum(s, o))[s != o])
    pairs = pairs[np.append(True, pairs[1:] != pairs[:-1])]
    u = nk.GraphFromCoo((pairs >> 32, pairs & 0xFFFFFFFF), n=n)  # toUndirected breaks on parallel edges
    yield "simplify"
    nk.centrality.LocalClusteringCoefficient(u, turbo=True).run()
    yield "clustering"
    nk.centrality.CoreDecomposition(u).run()
    yield "coreness"


def graph_tool_steps(s, o, n):
    import graph_tool as gt
    from graph_tool import centrality, generation, topology

    g = gt.Graph(n)
    g.add_edge_list(np.column_stack((s, o)))
    yield "load"
    for direction in ("in", "out"):
        np.sort(g.degree_property_map(direction).a)
    yield "degrees"
    generation.label_parallel_edges(g, mark_only=True)
    yield "parallel_edges"
    topology.edge_reciprocity(g)
    yield "reciprocity"
    centrality.pagerank(g)
    yield "pagerank"
    largest = gt.GraphView(g, vfilt=topology.label_largest_component(g))
    topology.pseudo_diameter(largest if largest.num_vertices() > 1 else g)
    yield "diameter"
    topology.label_components(g, directed=False)
    yield "weak_components"
    g.set_directed(False)
    topology.kcore_decomposition(g)
    yield "coreness"


def igraph_steps(s, o, n):
    import igraph

    g = igraph.Graph(n=n, edges=np.column_stack((s, o)), directed=True)
    yield "load"
    for direction in ("in", "out"):
        np.sort(g.degree(mode=direction))
    yield "degrees"
    g.reciprocity()
    yield "reciprocity"
    g.pagerank()
    yield "pagerank"
    g.connected_components("strong")  # the sweeps are left out: a lower bound on the time
    yield "diameter"
    g.connected_components("weak")
    yield "weak_components"
    g.to_undirected()
    g.simplify()
    yield "simplify"
    g.transitivity_avglocal_undirected(mode="zero")
    yield "clustering"
    g.coreness()
    yield "coreness"


library, folder, *last_step = sys.argv[1:]
edges = duckdb.execute("SELECT s, o FROM read_parquet(?) ORDER BY s, o", [f"{folder}/edges.parquet"]).fetchnumpy()
steps = {"networkit": networkit_steps, "graph-tool": graph_tool_steps, "igraph": igraph_steps}[library]
__import__(library.replace("-", "_"))
started = time.perf_counter()
for step in steps(edges["s"], edges["o"], int(max(edges["s"].max(), edges["o"].max())) + 1):
    print(f"{step}\t{time.perf_counter() - started:.3f}", flush=True)
    if step in last_step:
        break
    started = time.perf_counter()
