// Breadth-first search, one level at a time, each in the way that suits its width.
//
// A narrow level is a plain queue on one thread, which keeps a path of a million vertices cheap. A wide one is
// expanded on all threads, and the next is read from a bit set, so it is in ascending order and the edges are
// read from front to back. Once a level is a large part of what is left, each unreached vertex looks for a
// reached one among its sources instead, and stops at the first (Beamer, Asanović and Patterson,
// "Direction-optimizing breadth-first search").
#include <algorithm>
#include <utility>

#include "measures/kernels/edge_loops.hpp"
#include "measures/kernels/kernels.hpp"

namespace lodgraph {
namespace {

// A wide level costs several passes over the bit sets.
constexpr std::uint64_t vertices_per_wide_level = 1024;

// Looking backwards costs a visit to every unreached vertex.
bool pays_to_look_back(const Adjacency& graph, std::span<const VertexId> level, std::uint64_t unreached) {
  return 4 * level.size() >= unreached || degree_sum(graph, level) >= unreached;
}

void step_narrow(const Adjacency& graph, std::span<const VertexId> level, VertexSet& unreached,
                 std::vector<VertexId>& next) {
  next.clear();
  for_each_target(graph, level, [&](VertexId target) {
    if (!unreached.contains(target)) return;
    unreached.erase(target);
    next.push_back(target);
  });
}

// Returns what is still unreached. Whether a target is new cannot be predicted, so the new ones are first
// collected without a branch.
VertexSet step_forward(const Adjacency& graph, std::span<const VertexId> level, const VertexSet& unreached) {
  VertexSet left = unreached.copy();
  const auto expand = [&](std::size_t begin, std::size_t end) {
    std::array<VertexId, 512> found{};
    std::size_t count = 0;
    const auto flush = [&] {
      for (const VertexId vertex : std::span(found).first(std::exchange(count, 0)))
        left.erase_atomically(vertex);
    };
    for_each_target(graph, level.subspan(begin, end - begin), [&](VertexId target) {
      found[count] = target;
      count += unreached.contains(target) ? 1 : 0;
      if (count == found.size()) flush();
    });
    flush();
  };
  parallel_ranges(level.size(), expand, 2048);
  return left;
}

// Any reached source of an unreached vertex is in the last level.
VertexSet step_backward(const Adjacency& in, const VertexSet& reached, const VertexSet& unreached) {
  return unreached.those_where([in, &reached](std::uint64_t vertex) {
    return std::ranges::none_of(in.neighbours(vertex),
                                [&](VertexId source) { return reached.contains(source); });
  });
}

}  // namespace

Search breadth_first(const TwoWayGraph& graph, VertexId source, const VertexSet& within,
                     const OnLevel& on_level) {
  VertexSet unreached = within.copy();
  unreached.erase(source);
  std::uint64_t unreached_count = unreached.size();
  Farthest last{0, {source}};
  for (std::vector<VertexId> next; unreached_count != 0; ++last.distance) {
    std::vector<VertexId>& level = last.vertices;
    if (level.size() * vertices_per_wide_level < graph.out.vertex_count) {
      step_narrow(graph.out, level, unreached, next);
    } else {
      VertexSet left = pays_to_look_back(graph.out, level, unreached_count)
                           ? step_backward(graph.in, within.without(unreached), unreached)
                           : step_forward(graph.out, level, unreached);
      const LargeArray<VertexId> found = unreached.without(left).members();
      next.assign(found.begin(), found.end());
      unreached = std::move(left);
    }
    if (next.empty()) break;
    if (on_level) on_level(next);
    unreached_count -= next.size();
    level.swap(next);
  }
  return {within.without(unreached), std::move(last)};
}

}  // namespace lodgraph
