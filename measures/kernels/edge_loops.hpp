// The inner loops that several kernels share.
#pragma once

#include <array>
#include <span>
#include <utility>

#include "graph/adjacency.hpp"
#include "runtime/prefetch.hpp"

namespace lodgraph {

// A vertex costs two dependent misses, for its offset and its edges, so both are asked for well ahead of its
// turn.
inline void prefetch_neighbours(const Adjacency& graph, std::span<const VertexId> coming) {
  constexpr std::size_t ahead = 8;
  MappedFile::count_jump();
  if (coming.size() <= 2 * ahead) return;
  lodgraph::prefetch(graph.offsets.address_of(coming[2 * ahead]));
  lodgraph::prefetch(graph.targets + graph.offsets[coming[ahead]]);
}

inline std::uint64_t degree_sum(const Adjacency graph, std::span<const VertexId> vertices) {
  return sum_ranges(vertices.size(), [=](std::size_t begin, std::size_t end) {
    std::uint64_t sum = 0;
    for (const VertexId vertex : vertices.subspan(begin, end - begin)) sum += graph.degree(vertex);
    return sum;
  });
}

void for_each_target(const Adjacency graph, std::span<const VertexId> vertices, auto visit) {
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    prefetch_neighbours(graph, vertices.subspan(i));
    for (const VertexId target : graph.neighbours(vertices[i])) visit(target);
  }
}

// Calls visit(vertex, sum of shares[source] over its edges in). A loop over each vertex's few edges would
// mispredict its end every time, so this takes running sums over a stretch of edges, and then their
// differences.
void for_each_inflow(const Adjacency in, const auto* shares, std::uint64_t begin, std::uint64_t end,
                     auto visit) {
  constexpr std::uint64_t stretch = 1024;
  constexpr std::uint64_t ahead = 32;
  std::array<double, stretch + 1> running{};
  double before_vertex = 0;
  const std::uint64_t last_edge = in.offsets[end];
  for (std::uint64_t vertex = begin, edge = in.offsets[begin]; vertex < end;) {
    const std::uint64_t count = std::min(stretch, last_edge - edge);
    double sum = 0;
    const VertexId* const sources = in.targets + edge;
    const VertexId* const later = sources + std::min(ahead, in.edge_count - edge - count);
    for (std::uint64_t i = 0; i < count; ++i) {
      prefetch(shares + later[i]);
      running[i + 1] = sum += shares[sources[i]];
    }
    for (; vertex < end && in.offsets[vertex + 1] <= edge + count; ++vertex) {
      const double after_vertex = running[in.offsets[vertex + 1] - edge];
      visit(vertex, after_vertex - std::exchange(before_vertex, after_vertex));
    }
    before_vertex -= sum;
    edge += count;
  }
}

}  // namespace lodgraph
