#include "measures/communities.hpp"

#include "measures/ranking.hpp"
#include "measures/wide_count.hpp"
#include "runtime/tally.hpp"

namespace lodgraph {

Communities summarise_communities(const Adjacency& simple, const LargeArray<VertexId>& community_of) {
  Tally<VertexId> volumes;
  const std::uint64_t inside = sum_vertices(simple, [&](std::uint64_t begin, std::uint64_t end) {
    auto& volume_of = volumes.of_this_thread();
    std::uint64_t ends = 0;
    for (std::uint64_t vertex = begin; vertex < end; ++vertex) {
      if (simple.degree(vertex) == 0) continue;
      volume_of[community_of[vertex]] += simple.degree(vertex);
      for (const VertexId other : simple.neighbours(vertex))
        ends += community_of[other] == community_of[vertex] ? 1 : 0;
    }
    return ends;
  });
  const WideCount all = simple.edge_count;
  WideCount by_chance = 0;
  for (const auto& [community, volume] : volumes.totals()) by_chance += WideCount{volume} * volume;
  return {largest_value(community_of) + std::uint64_t{1}, quotient(inside * all - by_chance, all * all)};
}

}  // namespace lodgraph
