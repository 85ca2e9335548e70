// Breadth-first searches from many sources of a simple graph.
//
// In a small world 64 searches reach most vertices at nearly the same level, so they run as one, with a bit for
// each in a word for each vertex (Then et al., "The more the merrier: efficient multi-source graph traversal").
// That costs a pass over the bit sets for each level, so in a deep graph each thread searches on its own.
#include <array>
#include <mutex>

#include "measures/kernels/edge_loops.hpp"
#include "measures/kernels/kernels.hpp"

namespace lodgraph {
namespace {

constexpr std::size_t searches_per_word = 64;
constexpr std::size_t deepest_small_world = 64;

// How many of some words have each bit set.
struct BitCounts {
  std::array<std::uint64_t, searches_per_word> of_bit{};

  void operator+=(const BitCounts& other) {
    for (std::size_t bit = 0; bit < of_bit.size(); ++bit) of_bit[bit] += other.of_bit[bit];
  }
};

// Eight sums share a word, a byte each, so there may be 255 words at most.
BitCounts count_bits(std::span<const VertexId> vertices, const std::uint64_t* words) {
  std::array<std::uint64_t, 8> sums{};
  for (const VertexId vertex : vertices) {
    for (unsigned shift = 0; shift < 8; ++shift) sums[shift] += words[vertex] >> shift & 0x0101010101010101U;
  }
  BitCounts counts;
  for (unsigned bit = 0; bit < searches_per_word; ++bit)
    counts.of_bit[bit] = sums[bit % 8] >> (bit / 8 * 8) & 0xFFU;
  return counts;
}

// Those of `open` that the next level may reach: after a wide level, just all.
VertexSet next_to(const Adjacency& simple, std::span<const VertexId> level, const VertexSet& open) {
  if (degree_sum(simple, level) > open.size() / 2) return open.copy();
  VertexSet near(simple.vertex_count);
  parallel_ranges(
      level.size(),
      [&](std::size_t begin, std::size_t end) {
        for_each_target(simple, level.subspan(begin, end - begin), [&](VertexId other) {
          if (open.contains(other)) near.insert_atomically(other);
        });
      },
      1024);
  return near;
}

// The size of each level of each search. Nothing in a deep graph.
std::optional<std::vector<BitCounts>> search_together(const Adjacency& simple,
                                                      std::span<const VertexId> sources,
                                                      const VertexSet& component) {
  const std::uint64_t everyone = UINT64_MAX >> (searches_per_word - sources.size());
  LargeArray<std::uint64_t> seen(simple.vertex_count);
  LargeArray<std::uint64_t> fresh(simple.vertex_count);
  VertexSet open = component.copy();  // not yet seen by everyone
  VertexSet reached(simple.vertex_count);
  for (std::size_t search = 0; search < sources.size(); ++search) {
    fresh[sources[search]] = std::uint64_t{1} << search;
    reached.insert(sources[search]);
  }

  std::vector<BitCounts> levels;
  for (LargeArray<VertexId> level = reached.members(); level.size() != 0; level = reached.members()) {
    if (levels.size() == deepest_small_world) return std::nullopt;
    levels.push_back(sum_ranges(level.size(), [&](std::size_t begin, std::size_t end) {
      BitCounts counts;
      for (; begin < end; begin += UINT8_MAX) {
        const auto some = std::span(level).subspan(begin, std::min<std::size_t>(UINT8_MAX, end - begin));
        counts += count_bits(some, fresh.data());
        for (const VertexId vertex : some) seen[vertex] |= fresh[vertex];
      }
      return counts;
    }));
    open = open.without(reached.those_where([&](std::uint64_t vertex) { return seen[vertex] == everyone; }));
    reached = next_to(simple, level, open)
                  .those_where([simple, from = seen.data(), to = fresh.data()](std::uint64_t vertex) {
                    std::uint64_t arriving = 0;
                    for (const VertexId other : simple.neighbours(vertex)) arriving |= from[other];
                    return (to[vertex] = arriving & ~from[vertex]) != 0;
                  });
  }
  return levels;
}

void search_apart(const Adjacency& simple, std::span<const VertexId> sources, const VertexSet& component,
                  const SimpleEngine::OnLevels& on_levels) {
  std::mutex mutex;
  parallel_tasks(sources.size(), [&](std::size_t search) {
    std::vector<std::uint64_t> levels{1};
    breadth_first({simple, simple}, sources[search], component,
                  [&](std::span<const VertexId> level) { levels.push_back(level.size()); });
    const std::scoped_lock lock(mutex);
    on_levels(levels);
  });
}

}  // namespace

void search_from_many(const Adjacency& simple, std::span<const VertexId> sources, const VertexSet& component,
                      const SimpleEngine::OnLevels& on_levels) {
  for (std::span<const VertexId> batch; !sources.empty(); sources = sources.subspan(batch.size())) {
    batch = sources.first(std::min(searches_per_word, sources.size()));
    const std::optional<std::vector<BitCounts>> counts = search_together(simple, batch, component);
    if (!counts) return search_apart(simple, sources, component, on_levels);
    for (std::size_t search = 0; search < batch.size(); ++search) {
      std::vector<std::uint64_t> levels;
      for (const BitCounts& level : *counts) {
        if (level.of_bit[search] != 0) levels.push_back(level.of_bit[search]);
      }
      on_levels(levels);
    }
  }
}

}  // namespace lodgraph
