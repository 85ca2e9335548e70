#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "graph/adjacency.hpp"
#include "runtime/tally.hpp"

namespace lodgraph {

// The `limit` vertices with the highest value_of(vertex), and those values; on a tie, the lowest ids.
auto top_vertices(std::uint64_t vertex_count, std::size_t limit, auto value_of) {
  using Entries = std::vector<std::pair<VertexId, decltype(value_of(0))>>;
  const auto best_of_range = [=](std::uint64_t begin, std::uint64_t end) {
    Entries best;
    bool is_cut = false;  // then best[limit - 1] is the value to beat
    for (std::uint64_t vertex = begin; vertex < end; ++vertex) {
      if (is_cut && value_of(vertex) <= best[limit - 1].second) continue;
      best.emplace_back(vertex, value_of(vertex));
      if (best.size() / 2 < limit) continue;
      best = largest_first(std::move(best), limit);
      is_cut = true;
    }
    return best;
  };
  Entries all;
  for (const Entries& best : map_ranges(vertex_count, best_of_range, 4 * default_grain)) all.append_range(best);
  return largest_first(std::move(all), limit);
}

// The lowest vertex whose value is within 1e-5 relative of `max`: iterations define values no closer.
inline VertexId first_near_max(std::span<const double> values, double max) {
  const auto first_of_range = [=](std::size_t begin, std::size_t end) {
    while (begin < end && values[begin] < max * (1 - 1e-5)) ++begin;
    return begin < end ? begin : values.size();
  };
  return static_cast<VertexId>(std::ranges::min(map_ranges(values.size(), first_of_range)));
}

template <class T>
T largest_value(const LargeArray<T>& values) {
  return std::ranges::max(map_ranges(values.size(), [&](std::size_t begin, std::size_t end) {
    return std::ranges::max(std::span(values).subspan(begin, end - begin));
  }));
}

}  // namespace lodgraph
