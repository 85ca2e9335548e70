#include "measures/components.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "measures/degree_summary.hpp"

namespace lodgraph {

Components summarise_components(std::span<const VertexId> lowest) {
  LargeArray<std::uint32_t> sizes(lowest.size());
  // A small table of pending counts keeps the threads from queueing at the giant component.
  parallel_ranges(lowest.size(), [&](std::size_t begin, std::size_t end) {
    std::array<std::pair<VertexId, std::uint32_t>, 64> pending{};
    const auto flush = [&](const auto& entry) {
      if (entry.second != 0) std::atomic_ref(sizes[entry.first]) += entry.second;
    };
    for (const VertexId component : lowest.subspan(begin, end - begin)) {
      auto& entry = pending[component % pending.size()];
      if (entry.first != component) flush(std::exchange(entry, {component, 0}));
      ++entry.second;
    }
    std::ranges::for_each(pending, flush);
  });

  const DegreeSummary summary =
      summarise_degrees(sizes.size(), [&](std::uint64_t vertex) { return sizes[vertex]; });
  Components components{
      0, {}, VertexSet::where(lowest.size(), [=, largest = summary.max_vertex](std::uint64_t vertex) {
        return lowest[vertex] == largest;
      })};
  for (const auto [size, count] : summary.histogram) {
    if (size == 0) continue;
    components.count += count;
    components.sizes.push_back({size, count});
  }
  return components;
}

std::uint64_t count_loops(const Adjacency& graph) {
  return sum_vertices(graph, [graph](std::uint64_t begin, std::uint64_t end) {
    std::uint64_t loops = 0;
    for (std::uint64_t vertex = begin; vertex < end; ++vertex)
      loops += std::ranges::count(graph.neighbours(vertex), vertex);
    return loops;
  });
}

}  // namespace lodgraph
