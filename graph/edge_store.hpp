#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "graph/adjacency.hpp"
#include "runtime/large_array.hpp"
#include "runtime/scratch.hpp"

namespace lodgraph {

struct Edge {
  VertexId source;
  VertexId target;
  PredicateId predicate;
};

// The edges that leave one bucket of vertices, ordered by source, target and predicate.
struct SortedBucket {
  std::vector<std::uint64_t> ends;  // for each vertex, where its edges end
  std::span<std::uint64_t> edges;   // target << 32 | predicate
  std::uint64_t duplicates = 0;
  Room room;
};

// Of one vertex, each as two ids in one number.
void sort_edges(std::span<std::uint64_t> edges);

// Collects edges from many threads, in buckets of consecutive sources. A bucket is small enough to be sorted in
// the cache and owes nothing to the others, so the sort of the whole graph has no merge.
class EdgeStore {
 public:
  static constexpr std::uint64_t bucket_size = std::uint64_t{1} << 14;

 private:
  struct Chunk {
    static constexpr std::uint32_t capacity = 256;
    const Chunk* previous;
    std::uint64_t size;
    std::array<std::uint16_t, capacity> sources;  // within the bucket
    std::array<std::uint64_t, capacity> edges;
  };

 public:
  // One thread's share of the store.
  class alignas(64) Lane {
   public:
    void add(const Edge& edge) {
      const std::size_t bucket = edge.source / bucket_size;
      if (bucket >= newest_.size()) newest_.resize(bucket + 1);
      Chunk*& chunk = newest_[bucket];
      if (chunk == nullptr || chunk->size == Chunk::capacity) chunk = new_chunk(chunk);
      const std::uint64_t place = chunk->size++;
      chunk->sources[place] = static_cast<std::uint16_t>(edge.source % bucket_size);
      chunk->edges[place] = std::uint64_t{edge.target} << 32U | edge.predicate;
    }

   private:
    friend class EdgeStore;
    Chunk* new_chunk(const Chunk* previous);

    std::vector<Chunk*> newest_;  // by bucket
    std::vector<LargeArray<Chunk>> arenas_;
    std::size_t used_in_arena_ = 0;
  };

  // Edges on disk.
  struct Piece {
    std::size_t bucket = 0;
    Spilled chunks;
  };
  using Run = std::vector<Piece>;

  EdgeStore();

  Lane& lane_of_this_thread();

  // Moves the edges that are in memory to disk. They stay in the store.
  void spill();
  // The same, but they leave it.
  Run take_out();
  // Adds the edges of the run, with each id looked up in these tables.
  void add_renumbered(Run run, std::span<const VertexId> vertices, std::span<const PredicateId> predicates);

  // Fills `out`, whose buffers are used again, with the edges of the first `vertices` vertices of the bucket.
  // Once for each bucket, on any thread.
  void sort_bucket(std::size_t bucket, std::size_t vertices, bool keep_duplicates, SortedBucket& out);

 private:
  [[nodiscard]] std::vector<const Chunk*> chunks_in_memory(std::size_t bucket) const;

  std::vector<Lane> lanes_;
  SpillWriter writer_;
  std::vector<std::vector<Spilled>> spilled_;  // by bucket
};

}  // namespace lodgraph
