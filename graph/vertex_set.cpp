#include "graph/vertex_set.hpp"

#include <numeric>

namespace lodgraph {
namespace {

constexpr std::size_t word_grain = default_grain / 64;

std::uint64_t bits_set(std::span<const std::uint64_t> words) {
  std::uint64_t count = 0;
  for (const std::uint64_t word : words) count += std::popcount(word);
  return count;
}

}  // namespace

VertexSet VertexSet::all(std::uint64_t vertex_count) {
  VertexSet set(vertex_count);
  std::ranges::fill(set.words_, UINT64_MAX);
  set.words_[vertex_count / 64] = (std::uint64_t{1} << (vertex_count % 64)) - 1;
  return set;
}

VertexSet VertexSet::copy() const {
  return from_words([this](std::size_t index) { return words_[index]; });
}

VertexSet VertexSet::without(const VertexSet& other) const {
  return from_words([&](std::size_t index) { return words_[index] & ~other.words_[index]; });
}

std::uint64_t VertexSet::size() const { return bits_set(words_); }

std::uint64_t VertexSet::lowest() const {
  const auto* const word = std::ranges::find_if(words_, [](std::uint64_t bits) { return bits != 0; });
  return word == words_.end() ? vertex_count_ : 64 * (word - words_.begin()) + std::countr_zero(*word);
}

LargeArray<VertexId> VertexSet::members() const {
  const auto count = [&](std::size_t begin, std::size_t end) {
    return bits_set({&words_[begin], end - begin});
  };
  std::vector<std::uint64_t> starts = map_ranges(words_.size(), count, word_grain);
  LargeArray<VertexId> members(sizes_to_starts(starts), Access::in_order);
  const auto list = [&](std::size_t begin, std::size_t end) {
    VertexId* out = members.data() + starts[begin / word_grain];
    for_each(64 * begin, 64 * end, [&](std::uint64_t member) { *out++ = static_cast<VertexId>(member); });
  };
  parallel_ranges(words_.size(), list, word_grain);
  return members;
}

VertexSet targets_among(const Adjacency& graph, const VertexSet& set) {
  VertexSet targets(graph.vertex_count);
  parallel_ranges(set.size() == 0 ? 0 : graph.edge_count, [&](std::uint64_t begin, std::uint64_t end) {
    for (const VertexId target : std::span(graph.targets + begin, end - begin)) {
      if (set.contains(target)) targets.insert_atomically(target);
    }
  });
  return targets;
}

LargeArray<VertexId> places_in(std::span<const VertexId> vertices, std::uint64_t vertex_count) {
  LargeArray<VertexId> places(vertex_count);
  parallel_ranges(vertices.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t place = begin; place < end; ++place)
      places[vertices[place]] = static_cast<VertexId>(place);
  });
  return places;
}

Subgraph induced_subgraph(const Adjacency& graph, const VertexSet& set) {
  LargeArray<VertexId> vertices = set.members();
  const LargeArray<VertexId> new_ids = places_in(vertices, graph.vertex_count);
  OwnedAdjacency adjacency = collect_adjacency(vertices.size(), [&, graph](std::uint64_t id, auto add) {
    for (const VertexId target : graph.neighbours(vertices[id])) {
      if (set.contains(target)) add(new_ids[target]);
    }
  });
  return {std::move(vertices), std::move(adjacency)};
}

}  // namespace lodgraph
