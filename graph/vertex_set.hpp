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
  static VertexSet where(std::uint64_t vertex_count, auto is_member, std::size_t grain = default_grain) {
    return all(vertex_count).those_where(is_member, grain);
  }
  // The same among the members of this set, in ascending order on each thread.
  [[nodiscard]] VertexSet those_where(auto is_member, std::size_t grain = default_grain) const {
    return from_words(
        [this, is_member](std::size_t index) {
          std::uint64_t word = 0;
          for (std::uint64_t bits = words_[index]; bits != 0; bits &= bits - 1) {
            const int bit = std::countr_zero(bits);
            word |= std::uint64_t{is_member(64 * index + bit)} << bit;
          }
          return word;
        },
        grain / 64);
  }
  static VertexSet all(std::uint64_t vertex_count);
  [[nodiscard]] VertexSet copy() const;
  [[nodiscard]] VertexSet without(const VertexSet& other) const;

  [[nodiscard]] bool contains(std::uint64_t vertex) const {
    return (words_[vertex / 64] >> (vertex % 64) & 1U) != 0;
  }
  [[nodiscard]] std::uint64_t size() const;
  // The number of vertices, if the set is empty.
  [[nodiscard]] std::uint64_t lowest() const;

  void insert(std::uint64_t vertex) { words_[vertex / 64] |= std::uint64_t{1} << (vertex % 64); }

  void erase(std::uint64_t vertex) { words_[vertex / 64] &= ~(std::uint64_t{1} << (vertex % 64)); }
  // For many threads at once. A hub is named again and again, and only writing makes the threads queue.
  void insert_atomically(std::uint64_t vertex) {
    const std::atomic_ref word(words_[vertex / 64]);
    const std::uint64_t bit = std::uint64_t{1} << (vertex % 64);
    if ((word.load(std::memory_order_relaxed) & bit) == 0) word.fetch_or(bit, std::memory_order_relaxed);
  }
  void erase_atomically(std::uint64_t vertex) {
    const std::atomic_ref word(words_[vertex / 64]);
    const std::uint64_t bit = std::uint64_t{1} << (vertex % 64);
    if ((word.load(std::memory_order_relaxed) & bit) != 0) word.fetch_and(~bit, std::memory_order_relaxed);
  }

  // Calls visit(member) for those from `begin` up to `end`, which is a multiple of 64 or past all, as `begin`
  // is.
  void for_each(std::uint64_t begin, std::uint64_t end, auto visit) const {
    for (std::uint64_t word = begin / 64; 64 * word < end; ++word) {
      for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1)
        visit(64 * word + std::countr_zero(bits));
    }
  }

  // The members in ascending order.
  [[nodiscard]] LargeArray<VertexId> members() const;

 private:
  VertexSet from_words(auto word_at, std::size_t grain = default_grain) const {
    VertexSet set(vertex_count_);
    const auto fill = [&](std::size_t begin, std::size_t end) {
      for (std::size_t index = begin; index < end; ++index) set.words_[index] = word_at(index);
    };
    parallel_ranges(words_.size(), fill, grain);
    return set;
  }

  std::uint64_t vertex_count_;
  LargeArray<std::uint64_t> words_;
};

// The members that an edge leads to.
VertexSet targets_among(const Adjacency& graph, const VertexSet& set);

// For each of `vertices`, its place in that list.
LargeArray<VertexId> places_in(std::span<const VertexId> vertices, std::uint64_t vertex_count);

// The vertices of a set and the edges among them, numbered anew in the same order.
struct Subgraph {
  LargeArray<VertexId> vertices;  // the old id of each
  OwnedAdjacency adjacency;
};

Subgraph induced_subgraph(const Adjacency& graph, const VertexSet& set);

}  // namespace lodgraph
