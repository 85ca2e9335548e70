// The triangles at each vertex of a simple graph, in O(m^1.5).
//
// Each edge is kept only at its end of lower degree (Schank and Wagner, "Finding, counting and listing all
// triangles in large graphs"). A hub then has next to no edges, and a triangle is found once: at its lowest
// corner, as a vertex that both it and one of its neighbours lead to.
#include <atomic>

#include "measures/kernels/edge_loops.hpp"
#include "measures/kernels/kernels.hpp"

namespace lodgraph {
namespace {

OwnedAdjacency towards_higher_degree(const Adjacency& simple) {
  // Any order is correct, so a rounded degree will do, and a byte a vertex stays in the cache.
  const LargeArray<std::uint8_t> ranks = tabulate(simple.vertex_count, [simple](std::uint64_t vertex) {
    const std::uint64_t degree = simple.degree(vertex);
    return static_cast<std::uint8_t>(degree < 128 ? degree : 128 + std::bit_width(degree * degree));
  });
  return collect_adjacency(simple.vertex_count, [simple, rank = ranks.data()](std::uint64_t vertex, auto add) {
    if (rank[vertex] < 2) return;
    const std::uint64_t own = std::uint64_t{rank[vertex]} << 32U | vertex;
    for (const VertexId other : simple.neighbours(vertex)) {
      if ((std::uint64_t{rank[other]} << 32U | other) > own) add(other);
    }
  });
}

// Adds one to counts[i] for each own[i] that is among `others`, and returns how many are.
std::uint32_t count_common(std::span<const VertexId> own, std::span<const VertexId> others,
                           std::uint32_t* counts) {
  std::uint32_t common = 0;
  for (std::size_t i = 0, j = 0; i < own.size() && j < others.size();) {
    const VertexId a = own[i];
    const VertexId b = others[j];
    counts[i] += static_cast<std::uint32_t>(a == b);
    common += static_cast<std::uint32_t>(a == b);
    i += static_cast<std::size_t>(a <= b);
    j += static_cast<std::size_t>(b <= a);
  }
  return common;
}

}  // namespace

LargeArray<std::uint64_t> count_triangles(const Adjacency& simple) {
  const OwnedAdjacency oriented = towards_higher_degree(simple);
  LargeArray<std::uint64_t> triangles(simple.vertex_count);
  const auto add = [&](std::uint64_t vertex, std::uint64_t count) {
    if (count != 0) std::atomic_ref(triangles[vertex]).fetch_add(count, std::memory_order_relaxed);
  };
  parallel_vertices(oriented.view(), [&, up = oriented.view()](std::uint64_t begin, std::uint64_t end) {
    const VertexId* const last = up.targets + up.offsets[end];
    std::vector<std::uint32_t> at_neighbour;
    for (std::uint64_t vertex = begin; vertex < end; ++vertex) {
      const std::span<const VertexId> higher = up.neighbours(vertex);
      if (higher.size() < 2) continue;
      at_neighbour.assign(higher.size(), 0);
      std::uint64_t own = 0;
      for (std::size_t i = 0; i < higher.size(); ++i) {
        prefetch_neighbours(up, {&higher[i], last});
        const std::uint32_t common = count_common(higher, up.neighbours(higher[i]), at_neighbour.data());
        at_neighbour[i] += common;
        own += common;
      }
      if (own == 0) continue;
      add(vertex, own);
      for (std::size_t i = 0; i < higher.size(); ++i) add(higher[i], at_neighbour[i]);
    }
  });
  return triangles;
}

}  // namespace lodgraph
