#pragma once

#include <optional>

#include "graph/adjacency.hpp"

namespace lodgraph {

struct Communities {
  std::uint64_t count = 0;
  std::optional<double> modularity;  // nothing without an edge
};

// Two seeded iterations of igraph's Leiden algorithm (Traag, Waltman and van Eck), for modularity. A vertex
// without an edge is a community of its own.
Communities find_communities(const Adjacency& simple);

}  // namespace lodgraph
