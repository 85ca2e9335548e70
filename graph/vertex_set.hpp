#pragma once

#include <atomic>
#include <bit>
#include <cstdint>

#include "graph/adjacency.hpp"
#include "runtime/large_array.hpp"
#include "runtime/parallel.hpp"

namespace lodgraph {

// Some of a graph's vertices, a bit each.
class VertexSet {
 public:
  explicit VertexSet(std::uint64_t vertex_count) : vertex_count_(vertex_count), words_(vertex_count / 64 + 1) {}

  // The vertices of which `is_member` holds. It is called on all threads.
  static VertexSet where(std::uint64_t vertex_count, auto is_member) {
    VertexSet set(vertex_count);
    parallel_ranges(vertex_count, [&set, is_member](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t first = begin; first < end; first += 64) {
        std::uint64_t word = 0;
        for (std::uint64_t bit = 0; bit < 64 && first + bit < end; ++bit) {
          word |= std::uint64_t{is_member(first + bit)} << bit;
        }
        set.words_[first / 64] = word;
      }
    });
    return set;
  }
  static VertexSet all(std::uint64_t vertex_count);
  [[nodiscard]] VertexSet copy() const;
  [[nodiscard]] VertexSet without(const VertexSet& other) const;

  [[nodiscard]] bool contains(std::uint64_t vertex) const { return (words_[vertex / 64] >> (vertex % 64) & 1U) != 0; }
  [[nodiscard]] std::uint64_t size() const;
  // The number of vertices, if the set is empty.
  [[nodiscard]] std::uint64_t lowest() const;

  void insert(std::uint64_t vertex) { words_[vertex / 64] |= std::uint64_t{1} << (vertex % 64); }

  // Removes the vertex. Of the threads that try at once, exactly one is told that it was a member.
  bool take(std::uint64_t vertex) {
    const std::atomic_ref word(words_[vertex / 64]);
    const std::uint64_t bit = std::uint64_t{1} << (vertex % 64);
    return (word.load(std::memory_order_relaxed) & bit) != 0 && (word.fetch_and(~bit, std::memory_order_relaxed) & bit) != 0;
  }

  // The members in ascending order.
  [[nodiscard]] LargeArray<VertexId> members() const;

 private:
  std::uint64_t vertex_count_;
  LargeArray<std::uint64_t> words_;
};

// The vertices of a set and the edges among them, numbered anew in the same order.
struct Subgraph {
  LargeArray<VertexId> vertices;  // the old id of each
  OwnedAdjacency adjacency;
};

Subgraph induced_subgraph(const Adjacency& graph, const VertexSet& set);

}  // namespace lodgraph
