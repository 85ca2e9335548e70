#pragma once

#include <span>
#include <vector>

#include "graph/adjacency.hpp"

namespace lodgraph {

// The length of every list of the highest or the commonest.
constexpr std::size_t top_list_size = 20;

struct RankCount {
  double rank;  // the middle of the bin
  std::uint64_t vertices;
};

struct RankSummary {
  double max = 0;
  VertexId max_vertex = 0;
  std::vector<std::pair<VertexId, double>> top;
  std::vector<RankCount> histogram;  // eight bins to each power of two, without the empty ones
};

RankSummary summarise_ranks(std::span<const double> ranks);

}  // namespace lodgraph
