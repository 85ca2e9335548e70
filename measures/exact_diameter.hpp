#pragma once

#include "measures/engine.hpp"

namespace lodgraph {

struct DiameterBounds {
  std::uint64_t lower = 0;
  std::uint64_t upper = 0;  // equal, unless the searches ran out
};

// 4,096, or more in a small graph.
std::uint64_t diameter_search_limit(const Adjacency& simple);

// The greatest distance in a component of the simple graph.
DiameterBounds bound_diameter(SimpleEngine& engine, const Adjacency& simple, const VertexSet& component,
                              std::uint64_t search_limit, Reporter& reporter);

}  // namespace lodgraph
