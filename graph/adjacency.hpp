#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "graph/packed_column.hpp"
#include "runtime/large_array.hpp"
#include "runtime/parallel.hpp"

namespace lodgraph {

using VertexId = std::uint32_t;
using PredicateId = std::uint32_t;

constexpr std::uint64_t max_vertex_count = UINT32_MAX;

// A view of a directed multigraph in compressed sparse rows. Each vertex's neighbours are in ascending order,
// and one that several edges lead to is repeated.
struct Adjacency {
  std::uint64_t vertex_count = 0;
  std::uint64_t edge_count = 0;
  PackedColumn offsets;  // the edges of v are offsets[v] to offsets[v + 1] - 1
  const VertexId* targets = nullptr;

  [[nodiscard]] std::uint64_t degree(std::uint64_t vertex) const {
    return offsets[vertex + 1] - offsets[vertex];
  }
  [[nodiscard]] std::span<const VertexId> neighbours(std::uint64_t vertex) const {
    return {targets + offsets[vertex], targets + offsets[vertex + 1]};
  }
  [[nodiscard]] PackedColumn targets_as_column() const {
    return {reinterpret_cast<const char*>(targets), sizeof(VertexId)};
  }
  // O(log n).
  [[nodiscard]] std::uint64_t source_of(std::uint64_t edge) const;
  // The first that has so many vertices plus edges before it. O(log n).
  [[nodiscard]] std::uint64_t vertex_after(std::uint64_t weight) const;
};

// Calls work(begin, end) on all threads, for ranges of vertices that are about equal in vertices plus edges,
// and that depend on the graph alone.
void parallel_vertices(const Adjacency& graph, const std::function<void(std::uint64_t, std::uint64_t)>& work);

// The sum of what those calls return, in a fixed order.
auto sum_vertices(const Adjacency& graph, auto work) {
  const auto work_on = [&](std::uint64_t from, std::uint64_t to) {
    return work(graph.vertex_after(from), graph.vertex_after(to));
  };
  return sum_ranges(graph.vertex_count + graph.edge_count, work_on, 2 * default_grain);
}

// An adjacency to be filled by whoever derives it.
class OwnedAdjacency {
 public:
  OwnedAdjacency(std::uint64_t vertex_count, std::uint64_t edge_count);

  [[nodiscard]] const Adjacency& view() const { return view_; }
  [[nodiscard]] VertexId* targets() { return targets_.data(); }

  // Sets the offsets of `count` vertices, from `first` on, to offset_at(0), offset_at(1) and so on.
  void set_offsets(std::uint64_t first, std::size_t count, auto offset_at) {
    pack_values(offsets_.data() + first * width_, width_, count, offset_at);
  }

 private:
  unsigned width_;
  LargeArray<char> offsets_;
  LargeArray<VertexId> targets_;
  Adjacency view_;
};

// The graph in which a vertex has the neighbours that list(vertex, add) passes to `add`. That is called twice
// for each vertex, on all threads: to count, and to copy.
OwnedAdjacency collect_adjacency(std::uint64_t vertex_count, auto list) {
  const std::size_t grain = std::clamp<std::size_t>(vertex_count / 64, 64, 4096);  // few may have many edges
  const auto count = [list](std::uint64_t begin, std::uint64_t end) {
    std::uint64_t edges = 0;
    for (std::uint64_t vertex = begin; vertex < end; ++vertex)
      list(vertex, [&](VertexId /*target*/) { ++edges; });
    return edges;
  };
  std::vector<std::uint64_t> starts = map_ranges(vertex_count, count, grain);
  OwnedAdjacency adjacency(vertex_count, sizes_to_starts(starts));
  const auto copy = [&, list](std::uint64_t begin, std::uint64_t end) {
    VertexId* const targets = adjacency.targets();
    std::uint64_t position = starts[begin / grain];
    adjacency.set_offsets(begin, end - begin, [&](std::size_t index) {
      const std::uint64_t offset = position;
      list(begin + index, [&](VertexId target) { targets[position++] = target; });
      return offset;
    });
  };
  parallel_ranges(vertex_count, copy, grain);
  return adjacency;
}

// The same graph with every edge turned round. O(n + m) time, and 2 bytes an edge beside the result.
OwnedAdjacency reversed(const Adjacency& graph);
// The same, but in place of the source of each edge it lists the edge's label.
OwnedAdjacency labels_by_target(const Adjacency& graph, PackedColumn labels);

// Undirected, without loops or parallel edges. An edge is listed at both its ends.
OwnedAdjacency simplified(const Adjacency& out, const Adjacency& in);

}  // namespace lodgraph
