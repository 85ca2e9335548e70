// An undirected graph whose nodes stand for groups of vertices.
#pragma once

#include <bit>

#include "graph/adjacency.hpp"
#include "runtime/hash.hpp"
#include "runtime/prefetch.hpp"

namespace lodgraph {

struct WeightedGraph {
  struct Link {
    VertexId to;
    std::uint32_t weight;  // the edges that it stands for, or as many of them as fit
  };
  struct Node {
    std::uint64_t begin;  // of its links, which do not include a loop
    std::uint64_t end;
    std::uint64_t volume;  // the sum of its vertices' degrees
  };

  LargeArray<Node> nodes;
  LargeArray<Link> links;  // with gaps
  std::uint64_t link_count = 0;

  [[nodiscard]] std::span<const Link> links_of(std::uint64_t node) const {
    return {links.data() + nodes[node].begin, links.data() + nodes[node].end};
  }
  // A node costs three dependent misses: for itself, its links, and what `by_node` has at their ends.
  void prefetch_ahead(std::span<const VertexId> coming, const VertexId* by_node) const {
    constexpr std::size_t ahead = 4;
    if (coming.size() <= 3 * ahead) return;
    prefetch(&nodes[coming[3 * ahead]]);
    prefetch(links_of(coming[2 * ahead]).data());
    prefetch(by_node + coming[2 * ahead]);
    for (const Link& link : links_of(coming[ahead])) prefetch(by_node + link.to);
  }
  // How many of `count` equal parts of the graph make a task for a thread.
  [[nodiscard]] std::size_t grain_for(std::uint64_t count) const {
    return 1 + count * (default_grain / 8) / (nodes.size() + link_count);
  }
};

// The weight of some links to each group that they lead to. Its size follows the links and not the graph, so it
// stays in the cache, and each of many threads can have one.
class LinkSums {
 public:
  struct Sum {
    VertexId group;
    std::uint64_t weight;
  };

  void restart(std::uint64_t most_groups) {
    sums_ = sums_room_.take<Sum>(most_groups).data();
    cells_ = cells_room_.take<std::uint32_t>(std::bit_ceil(2 * most_groups + 32));
    std::ranges::fill(cells_, 0);
    size_ = 0;
  }

  void add(VertexId group, std::uint64_t weight) {
    std::size_t cell = scaled_below(group * 0x9E3779B97F4A7C15U, cells_.size());
    for (; cells_[cell] != 0; cell = (cell + 1) & (cells_.size() - 1)) {
      if (Sum& sum = sums_[cells_[cell] - 1]; sum.group == group) return void(sum.weight += weight);
    }
    sums_[size_] = {group, weight};
    cells_[cell] = ++size_;
  }

  // In the order of their first links.
  [[nodiscard]] std::span<const Sum> sums() const { return {sums_, size_}; }

 private:
  Room sums_room_;
  Room cells_room_;
  Sum* sums_ = nullptr;
  std::span<std::uint32_t> cells_;  // 0, or 1 more than a place among the sums
  std::uint32_t size_ = 0;
};

// A node for each vertex.
WeightedGraph with_unit_weights(const Adjacency& simple);

// A node for each group. `group_of` numbers them from 0, without a gap.
WeightedGraph contracted(const WeightedGraph& graph, std::span<const VertexId> group_of, std::uint64_t groups);

}  // namespace lodgraph
