// The strong components, or only the largest.
//
// The component of a pivot is what it reaches and is reached by (Fleischer, Hendrickson and Pınar, "On
// identifying strongly connected components in parallel"). With the best-connected vertex as the pivot that is
// nearly always the giant one, and too few vertices remain to hold a rival. Otherwise the remainder is trimmed
// of everything that leads to no cycle or follows none, and what is left is searched depth first.
#include "measures/kernels/kernels.hpp"

namespace lodgraph {
namespace {

// An inner vertex, if there is any.
VertexId best_connected(const TwoWayGraph& graph) {
  using Candidate = std::pair<std::uint64_t, VertexId>;
  const auto best_in_range = [graph](std::uint64_t begin, std::uint64_t end) {
    Candidate best;
    for (std::uint64_t vertex = begin; vertex < end; ++vertex) {
      const std::uint64_t score = std::min(graph.in.degree(vertex), graph.out.degree(vertex));
      if (score > best.first) best = {score, static_cast<VertexId>(vertex)};
    }
    return best;
  };
  return std::ranges::max(map_ranges(graph.out.vertex_count, best_in_range)).second;
}

// Parallel edges count once, so a count fits in 32 bits.
void for_each_distinct(std::span<const VertexId> sorted, auto visit) {
  MappedFile::count_jump();
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    if (i == 0 || sorted[i] != sorted[i - 1]) visit(sorted[i]);
  }
}

// Removes, again and again, the vertices that no edge of `forward` enters from the set.
VertexSet without_acyclic_starts(const Adjacency& forward, const Adjacency& backward, VertexSet set) {
  const LargeArray<VertexId> members = set.members();
  LargeArray<std::uint32_t> entering(forward.vertex_count);
  parallel_ranges(members.size(), [&](std::size_t begin, std::size_t end) {
    for (const VertexId vertex : std::span(members).subspan(begin, end - begin)) {
      for_each_distinct(backward.neighbours(vertex),
                        [&](VertexId other) { entering[vertex] += set.contains(other) ? 1 : 0; });
    }
  });
  const VertexSet starts =
      VertexSet::where(forward.vertex_count, [&](std::uint64_t vertex) { return entering[vertex] == 0; });
  parallel_ranges(members.size(), [&](std::size_t begin, std::size_t end) {
    std::vector<VertexId> removable;
    for (const VertexId start : std::span(members).subspan(begin, end - begin)) {
      if (starts.contains(start)) removable.push_back(start);
      while (!removable.empty()) {
        const VertexId vertex = removable.back();
        removable.pop_back();
        set.erase_atomically(vertex);
        for_each_distinct(forward.neighbours(vertex), [&](VertexId target) {
          if (!starts.contains(target) && --std::atomic_ref(entering[target]) == 0) removable.push_back(target);
        });
      }
    }
  });
  return set;
}

// What lies on a cycle within the set, or between two.
VertexSet trimmed_to_cycles(const TwoWayGraph& graph, VertexSet set) {
  return without_acyclic_starts(graph.in, graph.out,
                                without_acyclic_starts(graph.out, graph.in, std::move(set)));
}

VertexSet largest_among(const TwoWayGraph& graph, VertexSet set) {
  std::vector<VertexId> best;
  VertexId lowest = 0;
  for_each_strong_component(
      graph.out, trimmed_to_cycles(graph, std::move(set)), [&](std::span<const VertexId> found) {
        if (std::pair(found.size(), lowest) <= std::pair(best.size(), std::ranges::min(found))) return;
        best.assign(found.begin(), found.end());
        lowest = std::ranges::min(found);
      });
  VertexSet largest(graph.out.vertex_count);
  for (const VertexId vertex : best) largest.insert(vertex);
  return largest;
}

struct PivotSearch {
  VertexSet downstream;
  VertexSet component;
};

PivotSearch search_from_pivot(const TwoWayGraph& graph, const VertexSet& inner) {
  const VertexId pivot = best_connected(graph);
  VertexSet downstream = breadth_first(graph, pivot, inner).reached;
  VertexSet component = breadth_first({graph.in, graph.out}, pivot, downstream).reached;
  return {std::move(downstream), std::move(component)};
}

}  // namespace

VertexSet find_largest_strong_component(const TwoWayGraph& graph, const VertexSet& inner) {
  VertexSet best(graph.out.vertex_count);
  best.insert(0);
  const auto consider = [&](VertexSet rival) {
    if (std::pair(rival.size(), best.lowest()) > std::pair(best.size(), rival.lowest()))
      best = std::move(rival);
  };
  if (inner.size() < 2) return best;

  auto [downstream, component] = search_from_pivot(graph, inner);
  VertexSet rest = inner.without(component);
  // Any other component lies wholly downstream of the pivot, or not at all.
  const std::uint64_t largest_rival =
      std::max(downstream.size() - component.size(), inner.size() - downstream.size());
  consider(std::move(component));
  if (largest_rival >= best.size()) consider(largest_among(graph, std::move(rest)));
  return best;
}

LargeArray<VertexId> find_strong_components(const TwoWayGraph& graph, const VertexSet& inner) {
  if (inner.size() < 2) return every_vertex(graph.out.vertex_count);
  const VertexSet giant = search_from_pivot(graph, inner).component;
  VertexSet rest = trimmed_to_cycles(graph, inner.without(giant));
  LargeArray<VertexId> lowest =
      tabulate(graph.out.vertex_count, [&, of_giant = giant.lowest()](std::uint64_t vertex) {
        return static_cast<VertexId>(giant.contains(vertex) ? of_giant : vertex);
      });
  for_each_strong_component(graph.out, std::move(rest), [&](std::span<const VertexId> found) {
    const VertexId first = std::ranges::min(found);
    for (const VertexId vertex : found) lowest[vertex] = first;
  });
  return lowest;
}

}  // namespace lodgraph
