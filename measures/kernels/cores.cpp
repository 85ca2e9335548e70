// The core number of each vertex of a simple graph: the largest k such that it lies in a subgraph whose degrees
// are all at least k.
//
// For k = 0, 1, ... the vertices with k neighbours left are removed, and with them those that thereby fall to
// k. Each thread follows up what it has caused itself, so a round has one barrier (Kabir and Madduri, "Parallel
// k-core decomposition on multicore platforms"). O(n + m), as a vertex survives fewer rounds than it has edges.
#include <atomic>

#include "measures/kernels/edge_loops.hpp"
#include "measures/kernels/kernels.hpp"

namespace lodgraph {
namespace {

// Lowers `degree` unless it is down to `core`, and says whether this brought it there.
bool falls_to(std::uint32_t& degree, std::uint32_t core) {
  const std::atomic_ref shared(degree);
  if (shared.load(std::memory_order_relaxed) <= core) return false;
  const std::uint32_t before = shared.fetch_sub(1, std::memory_order_relaxed);
  if (before <= core) shared.fetch_add(1, std::memory_order_relaxed);
  return before == core + 1;
}

}  // namespace

LargeArray<std::uint32_t> find_cores(const Adjacency& simple) {
  LargeArray<std::uint32_t> degrees = tabulate(simple.vertex_count, [simple](std::uint64_t vertex) {
    return static_cast<std::uint32_t>(simple.degree(vertex));
  });
  VertexSet left = VertexSet::all(simple.vertex_count);
  for (std::uint32_t core = 1; left.lowest() != simple.vertex_count; ++core) {
    left = left.those_where([&](std::uint64_t vertex) { return degrees[vertex] >= core; });
    const LargeArray<VertexId> starts =
        left.those_where([&](std::uint64_t vertex) { return degrees[vertex] == core; }).members();
    const auto remove = [&, core](std::size_t begin, std::size_t end) {
      std::vector<VertexId> removed(starts.begin() + begin, starts.begin() + end);
      for (std::vector<VertexId> next; !removed.empty(); removed.swap(next)) {
        next.clear();
        for_each_target(simple, removed, [&](VertexId other) {
          if (falls_to(degrees[other], core)) next.push_back(other);
        });
      }
    };
    parallel_ranges(starts.size(), remove, 1024);
  }
  return degrees;
}

}  // namespace lodgraph
