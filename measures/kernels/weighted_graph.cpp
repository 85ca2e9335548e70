#include "measures/kernels/weighted_graph.hpp"

namespace lodgraph {

WeightedGraph with_unit_weights(const Adjacency& simple) {
  const auto node_at = [simple](std::uint64_t vertex) {
    return WeightedGraph::Node{simple.offsets[vertex], simple.offsets[vertex + 1], simple.degree(vertex)};
  };
  const auto link_at = [simple](std::uint64_t edge) { return WeightedGraph::Link{simple.targets[edge], 1}; };
  return {tabulate(simple.vertex_count, node_at), tabulate(simple.edge_count, link_at), simple.edge_count};
}

// A group has no more links than its members, so each range of groups is given that much room, and one pass
// fills it.
WeightedGraph contracted(const WeightedGraph& graph, std::span<const VertexId> group_of, std::uint64_t groups) {
  const OwnedAdjacency grouping = reversed(
      collect_adjacency(group_of.size(), [=](std::uint64_t node, auto add) { add(group_of[node]); }).view());
  const Adjacency members = grouping.view();
  const auto links_in = [&](std::uint64_t begin, std::uint64_t end) {
    std::uint64_t links = 0;
    for (std::uint64_t place = members.offsets[begin]; place < members.offsets[end]; ++place)
      links += graph.links_of(members.targets[place]).size();
    return links;
  };
  const std::size_t grain = graph.grain_for(groups);
  std::vector<std::uint64_t> starts = map_ranges(groups, links_in, grain);
  WeightedGraph coarse{LargeArray<WeightedGraph::Node>(groups),
                       LargeArray<WeightedGraph::Link>(sizes_to_starts(starts))};

  PerThread<LinkSums> tables;
  const auto fill = [&](std::uint64_t begin, std::uint64_t end) {
    LinkSums& table = tables.local();
    std::uint64_t position = starts[begin / grain];
    for (std::uint64_t group = begin; group < end; ++group) {
      WeightedGraph::Node& node = coarse.nodes[group];
      table.restart(std::min(groups, links_in(group, group + 1)));
      for (const VertexId& member : members.neighbours(group)) {
        graph.prefetch_ahead({&member, members.targets + members.edge_count}, group_of.data());
        node.volume += graph.nodes[member].volume;
        for (const auto [to, weight] : graph.links_of(member)) table.add(group_of[to], weight);
      }
      node.begin = position;
      for (const auto [to, weight] : table.sums()) {
        if (to != group)
          coarse.links[position++] = {to,
                                      static_cast<std::uint32_t>(std::min<std::uint64_t>(weight, UINT32_MAX))};
      }
      node.end = position;
    }
    return position - starts[begin / grain];
  };
  coarse.link_count = sum_ranges(groups, fill, grain);
  return coarse;
}

}  // namespace lodgraph
