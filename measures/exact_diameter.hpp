#pragma once

#include "measures/engine.hpp"

namespace lodgraph {

struct DiameterBounds {
  std::uint64_t lower = 0;
  std::uint64_t upper = 0;  // equal, unless the searches ran out
  std::uint64_t searches = 0;
};

struct SearchLimits {
  std::uint64_t at_most;
  std::uint64_t without_hope;  // if more vertices are in doubt than `at_most` could settle
};

// 4,096 and 96, or more in a small graph.
SearchLimits diameter_search_limits(const Adjacency& simple);

// The greatest distance in a component of the simple graph.
DiameterBounds bound_diameter(SimpleEngine& engine, const Adjacency& simple, const VertexSet& component,
                              SearchLimits limits, Reporter& reporter);

}  // namespace lodgraph
