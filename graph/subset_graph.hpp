#pragma once

#include "graph/sampling.hpp"

namespace lodgraph {

// Writes the prepared graph of some edges, with the vertices and predicates that they mention in their old
// order. It sets the number of statements in `provenance`. There must be an edge.
void write_subset_graph(const GraphView& graph, const EdgeSet& edges, Provenance provenance, const File& out,
                        Reporter& reporter);

}  // namespace lodgraph
