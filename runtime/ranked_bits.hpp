#pragma once

#include <atomic>
#include <bit>
#include <cstdint>

#include "runtime/large_array.hpp"

namespace lodgraph {

// A set of the numbers below a bound, which says in O(1) how many members are below any number. It takes two
// bits for each.
class RankedBits {
 public:
  explicit RankedBits(std::uint64_t bound = 0) : words_(bound / 64 + 1) {}

  // On any thread.
  void insert(std::uint64_t number) {
    std::atomic_ref(words_[number / 64].bits)
        .fetch_or(std::uint64_t{1} << (number % 64), std::memory_order_relaxed);
  }
  // After the last `insert`, and before `rank`. Returns the number of members.
  std::uint64_t count() {
    std::uint64_t members = 0;
    for (Word& word : words_) {
      word.before = members;
      members += std::popcount(word.bits);
    }
    return members;
  }

  [[nodiscard]] bool contains(std::uint64_t number) const {
    return (words_[number / 64].bits >> (number % 64) & 1U) != 0;
  }
  [[nodiscard]] std::uint64_t rank(std::uint64_t number) const {
    const Word& word = words_[number / 64];
    return word.before + std::popcount(word.bits & ((std::uint64_t{1} << (number % 64)) - 1));
  }

 private:
  struct Word {
    std::uint64_t bits;
    std::uint64_t before;
  };
  LargeArray<Word> words_;
};

}  // namespace lodgraph
