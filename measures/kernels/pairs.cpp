// Distinct pairs and reciprocity, in O(n + m).
//
// A vertex's targets and its sources are both sorted, so parallel edges are neighbours in a list, and the edges
// that are answered are the intersection of the two lists. Nothing is read out of order.
#include <mutex>

#include "measures/kernels/kernels.hpp"

namespace lodgraph {
namespace {

std::uint64_t count_distinct(std::span<const VertexId> sorted) {
  std::uint64_t repeats = 0;
  for (std::size_t i = 1; i < sorted.size(); ++i) repeats += sorted[i] == sorted[i - 1] ? 1 : 0;
  return sorted.size() - repeats;
}

// How many of `targets`, repeats included, are among `sources`. The steps are arithmetic, not branches.
std::uint64_t count_answered(std::span<const VertexId> targets, std::span<const VertexId> sources) {
  std::uint64_t answered = 0;
  for (std::size_t t = 0, s = 0; t < targets.size() && s < sources.size();) {
    const auto source_is_behind = static_cast<std::size_t>(sources[s] < targets[t]);
    answered += static_cast<std::uint64_t>(sources[s] == targets[t]);
    s += source_is_behind;
    t += 1 - source_is_behind;
  }
  return answered;
}

}  // namespace

PairCounts count_pairs(const TwoWayGraph& graph) {
  PairCounts total;
  std::mutex mutex;
  parallel_vertices(graph.out, [&, graph](std::uint64_t begin, std::uint64_t end) {
    PairCounts part;
    for (std::uint64_t vertex = begin; vertex < end; ++vertex) {
      const std::span<const VertexId> targets = graph.out.neighbours(vertex);
      const std::span<const VertexId> sources = graph.in.neighbours(vertex);
      const std::uint64_t distinct_targets = count_distinct(targets);
      part.distinct += distinct_targets;
      part.reciprocated += count_answered(targets, sources);
      part.max_targets = std::max(part.max_targets, distinct_targets);
      if (sources.size() > part.max_sources || distinct_targets + sources.size() > part.max_degree) {
        const std::uint64_t distinct_sources = count_distinct(sources);
        part.max_sources = std::max(part.max_sources, distinct_sources);
        part.max_degree = std::max(part.max_degree, distinct_targets + distinct_sources);
      }
    }
    const std::scoped_lock lock(mutex);
    total = {total.distinct + part.distinct, std::max(total.max_degree, part.max_degree),
             std::max(total.max_targets, part.max_targets), std::max(total.max_sources, part.max_sources),
             total.reciprocated + part.reciprocated};
  });
  return total;
}

}  // namespace lodgraph
