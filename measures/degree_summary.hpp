#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "graph/adjacency.hpp"
#include "runtime/parallel.hpp"

namespace lodgraph {

enum class Direction { in, out, both };

struct DegreeCount {
  std::uint64_t degree;
  std::uint64_t vertices;
  bool operator==(const DegreeCount&) const = default;
};

// All that the degree measures need. A graph has at most 2 √m distinct degrees, so it is small.
struct DegreeSummary {
  std::vector<DegreeCount> histogram;  // ascending, without the degrees that no vertex has
  VertexId max_vertex = 0;             // the lowest that has the highest degree

  [[nodiscard]] std::uint64_t max() const { return histogram.back().degree; }
};

// In the order of their vertices. Their histograms may be in any order, but must end with their maximum.
DegreeSummary merge_summaries(const std::vector<DegreeSummary>& parts);

// degree_of(vertex) is called on all threads.
DegreeSummary summarise_degrees(std::uint64_t vertex_count, auto degree_of) {
  return merge_summaries(map_ranges(vertex_count, [degree_of](std::uint64_t begin, std::uint64_t end) {
    std::array<std::uint32_t, 1024> counts_of_small{};
    DegreeSummary part{{}, static_cast<VertexId>(begin)};
    std::uint64_t max = 0;
    for (std::uint64_t vertex = begin; vertex < end; ++vertex) {
      const std::uint64_t degree = degree_of(vertex);
      if (degree < counts_of_small.size()) {
        ++counts_of_small[degree];
      } else {
        part.histogram.push_back({degree, 1});
      }
      if (degree > max) [[unlikely]] {
        max = degree;
        part.max_vertex = static_cast<VertexId>(vertex);
      }
    }
    for (std::uint64_t degree = 0; degree < counts_of_small.size(); ++degree) {
      if (counts_of_small[degree] != 0) part.histogram.push_back({degree, counts_of_small[degree]});
    }
    part.histogram.push_back({max, 0});
    return part;
  }));
}

}  // namespace lodgraph
