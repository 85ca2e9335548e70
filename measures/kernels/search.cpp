// Breadth-first search, one level at a time, in O(n / 64 + the edges reached).
//
// All levels lie one after another in one queue. A thread claims a vertex by taking it out of the set of those not
// yet reached, so the order within a level varies, but not its members. A narrow level is one task and starts no
// thread, which keeps a path of a million vertices cheap.
#include <atomic>

#include "measures/kernels/kernels.hpp"

namespace lodgraph {
namespace {

constexpr std::size_t level_grain = 2048;

class SearchQueue {
 public:
  explicit SearchQueue(std::uint64_t capacity) : vertices_(capacity) {}

  void append(std::span<const VertexId> found) {
    std::ranges::copy(found, vertices_.begin() + size_.fetch_add(found.size(), std::memory_order_relaxed));
  }
  [[nodiscard]] std::span<const VertexId> from(std::size_t begin) const { return {vertices_.begin() + begin, size_ - begin}; }

 private:
  LargeArray<VertexId> vertices_;
  std::atomic<std::size_t> size_ = 0;
};

// Each vertex costs two dependent misses, for its offset and its edges, so both are asked for well ahead.
void expand(const Adjacency graph, std::span<const VertexId> vertices, VertexSet& unreached, SearchQueue& queue) {
  constexpr std::size_t ahead = 8;
  std::array<VertexId, 256> found;  // NOLINT(*-member-init): clearing it would cost more than a narrow level
  std::size_t count = 0;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    if (i + 2 * ahead < vertices.size()) {
      __builtin_prefetch(graph.offsets.address_of(vertices[i + 2 * ahead]));
      __builtin_prefetch(graph.targets + graph.offsets[vertices[i + ahead]]);
    }
    for (const VertexId target : graph.neighbours(vertices[i])) {
      if (!unreached.take(target)) continue;
      found[count++] = target;
      if (count == found.size()) queue.append({found.data(), std::exchange(count, 0)});
    }
  }
  queue.append({found.data(), count});
}

}  // namespace

Search breadth_first(const Adjacency& graph, VertexId source, const VertexSet& within) {
  VertexSet unreached = within.copy();
  unreached.take(source);
  SearchQueue queue(within.size());
  queue.append({&source, 1});

  std::uint64_t distance = 0;
  std::span<const VertexId> level = queue.from(0);
  for (std::size_t visited = level.size();; visited += level.size(), ++distance) {
    const auto expand_range = [&](std::size_t begin, std::size_t end) {
      expand(graph, level.subspan(begin, end - begin), unreached, queue);
    };
    parallel_ranges(level.size(), expand_range, level_grain);
    if (queue.from(visited).empty()) break;
    level = queue.from(visited);
  }
  return {within.without(unreached), {distance, {level.begin(), level.end()}}};
}

}  // namespace lodgraph
