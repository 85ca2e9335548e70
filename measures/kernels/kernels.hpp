// The kernels of the `openmp` engine, one a file. None depends on the number of threads for its result.
//
// Most vertices of an RDF graph are literals and other sinks, or sources. The *inner* vertices are the rest:
// those with edges both in and out. Only they can lie on a cycle, and only their ranks need iterating.
#pragma once

#include "measures/engine.hpp"

namespace lodgraph {

struct TwoWayGraph {
  Adjacency out;
  Adjacency in;
};

PairCounts count_pairs(const TwoWayGraph& graph);

LargeArray<double> rank_vertices(const TwoWayGraph& graph, const VertexSet& inner, Reporter& reporter);

struct Search {
  VertexSet reached;
  Farthest farthest;
};
// Along the edges out. `source` is in `within`.
Search breadth_first(const TwoWayGraph& graph, VertexId source, const VertexSet& within);

VertexSet find_largest_strong_component(const TwoWayGraph& graph, const VertexSet& inner);

}  // namespace lodgraph
