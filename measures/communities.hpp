#pragma once

#include <optional>

#include "graph/adjacency.hpp"

namespace lodgraph {

struct Communities {
  std::uint64_t count = 0;
  std::optional<double> modularity;  // nothing without an edge
};

// The modularity is Newman and Girvan's. `community_of` numbers the communities from 0, without a gap, and the
// graph has an edge.
Communities summarise_communities(const Adjacency& simple, const LargeArray<VertexId>& community_of);

}  // namespace lodgraph
