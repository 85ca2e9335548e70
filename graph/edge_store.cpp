#include "graph/edge_store.hpp"

#include <algorithm>
#include <numeric>

#include "runtime/parallel.hpp"

namespace lodgraph {
namespace {

// Most vertices have a handful of edges, in no order, so the branches of a comparison sort are mispredicted
// about once an edge. An insertion sort that never stops early has no branch on the values.
void sort_edges(std::span<std::uint64_t> edges) {
  constexpr std::size_t few = 16;
  if (edges.size() > few) {
    if (!std::ranges::is_sorted(edges)) std::ranges::sort(edges);
    return;
  }
  for (std::size_t last = 1; last < edges.size(); ++last) {
    std::uint64_t smallest = edges[last];
    for (std::size_t i = last; i > 0; --i) {
      const std::uint64_t other = edges[i - 1];
      edges[i] = std::max(smallest, other);
      smallest = std::min(smallest, other);
    }
    edges[0] = smallest;
  }
}

// Sorts each vertex's edges, and closes the gaps that dropped duplicates leave.
void sort_each_vertex(SortedBucket& bucket, bool keep_duplicates) {
  std::uint64_t* const edges = bucket.edges.data();
  std::uint64_t begin = 0;
  std::uint64_t kept = 0;
  std::uint64_t duplicates = 0;
  for (std::uint64_t& end : bucket.ends) {
    sort_edges({edges + begin, edges + end});
    std::uint64_t previous = UINT64_MAX;  // no vertex has the highest id
    for (; begin < end; ++begin) {
      const std::uint64_t edge = edges[begin];
      const bool repeated = std::exchange(previous, edge) == edge;
      edges[kept] = edge;
      duplicates += repeated ? 1 : 0;
      kept += repeated && !keep_duplicates ? 0 : 1;
    }
    end = kept;
  }
  bucket.edges.resize(kept);
  bucket.duplicates = duplicates;
}

}  // namespace

EdgeStore::Chunk* EdgeStore::Lane::new_chunk(const Chunk* previous) {
  if (arenas_.empty() || used_in_arena_ == arenas_.back().size()) {
    const std::size_t bytes = arenas_.empty() ? std::size_t{256} << 10 : std::size_t{4} << 20;
    arenas_.emplace_back(bytes / sizeof(Chunk));
    used_in_arena_ = 0;
  }
  Chunk* const chunk = &arenas_.back()[used_in_arena_++];
  chunk->previous = previous;
  return chunk;
}

EdgeStore::EdgeStore() : lanes_(thread_count()) {}

EdgeStore::Lane& EdgeStore::lane_of_this_thread() { return lanes_[thread_index()]; }

void EdgeStore::sort_bucket(std::size_t bucket, std::size_t vertices, bool keep_duplicates,
                            SortedBucket& out) const {
  std::vector<const Chunk*> chunks;
  for (const Lane& lane : lanes_) {
    if (bucket >= lane.newest_.size()) continue;
    for (const Chunk* chunk = lane.newest_[bucket]; chunk != nullptr; chunk = chunk->previous)
      chunks.push_back(chunk);
  }
  std::ranges::reverse(chunks);  // the order of arrival is often nearly sorted

  out.ends.assign(vertices, 0);
  std::uint64_t* const cursors = out.ends.data();
  std::uint64_t total = 0;
  for (const Chunk* chunk : chunks) {
    for (const std::uint16_t source : std::span(chunk->sources).first(chunk->size)) ++cursors[source];
    total += chunk->size;
  }
  std::exclusive_scan(cursors, cursors + vertices, cursors, std::uint64_t{0});
  out.edges.resize(total);
  std::uint64_t* const edges = out.edges.data();
  for (const Chunk* chunk : chunks) {
    for (std::uint32_t i = 0; i < chunk->size; ++i) edges[cursors[chunk->sources[i]]++] = chunk->edges[i];
  }
  sort_each_vertex(out, keep_duplicates);
}

}  // namespace lodgraph
