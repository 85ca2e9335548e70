#pragma once

#include <span>
#include <vector>

#include "graph/adjacency.hpp"

namespace lodgraph {

struct RankCount {
  double rank;  // the middle of the bin
  std::uint64_t vertices;
};

struct RankSummary {
  double max = 0;
  VertexId max_vertex = 0;  // the lowest within 1e-5 relative of the maximum: ranks are defined no closer
  std::vector<RankCount> histogram;  // eight bins to each power of two, without the empty ones
};

RankSummary summarise_ranks(std::span<const double> ranks);

}  // namespace lodgraph
