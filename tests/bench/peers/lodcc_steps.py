"""Stands in for lodcc, which has no package: its steps from N-Triples to measures, through the library calls that it makes.

    python lodcc_steps.py DUMP FOLDER

It leaves out lodcc's plots, power-law fits, database and copy of the edgelist. Prints the numbers of vertices and edges.
"""
import pathlib
import re
import sys

import graph_tool as gt
import numpy as np
import xxhash
from graph_tool import centrality, generation, topology


def write_edgelist(dump, edgelist):
    with dump.open() as statements, edgelist.open("w") as edges:
        for statement in statements:
            if statement.isspace() or re.match("#", statement):
                continue
            subject, predicate, *object_words, _ = re.split(" ", statement)
            source, label, target = xxhash.xxh64(subject), xxhash.xxh64(predicate), xxhash.xxh64(" ".join(object_words))
            edges.write(f"{source.hexdigest()} {target.hexdigest()} {label.hexdigest()}\n")


def measure(graph):
    for direction in ("in", "out", "total"):
        np.sort(graph.degree_property_map(direction).a)
    generation.label_parallel_edges(graph, mark_only=True)
    topology.edge_reciprocity(graph)
    centrality.pagerank(graph)
    topology.pseudo_diameter(gt.GraphView(graph, vfilt=topology.label_largest_component(graph)))


dump, folder = map(pathlib.Path, sys.argv[1:])
write_edgelist(dump, folder / "lodcc.edgelist.csv")
graph = gt.load_graph_from_csv(str(folder / "lodcc.edgelist.csv"), directed=True, hashed=True, csv_options={"delimiter": " "})
measure(graph)
(folder / "lodcc.edgelist.csv").unlink()
print(graph.num_vertices(), graph.num_edges())
