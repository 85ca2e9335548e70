#pragma once

#include "measures/engine.hpp"

namespace lodgraph {

// Over the pairs of different vertices. An error is half the width of a 95% confidence interval.
struct TypicalDistances {
  double mean = 0;
  double mean_error = 0;
  std::uint64_t effective_diameter = 0;  // the least distance that 90% of the pairs are within
  std::uint64_t effective_diameter_error = 0;
};

// From searches that start at a seeded sample of the component's vertices: at least 64, and up to 4,096 in a
// small graph. If those are all, the values are exact. The component has two vertices or more.
TypicalDistances estimate_distances(SimpleEngine& engine, const Adjacency& simple, const VertexSet& component,
                                    Reporter& reporter);

}  // namespace lodgraph
