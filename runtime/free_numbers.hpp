#pragma once

#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include "runtime/error.hpp"

namespace lodgraph {

// The free places of an array. They are given out in a sweep from its start to its end, so what comes at one
// time lies together in memory however the places were freed.
class FreeNumbers {
 public:
  using Number = std::uint32_t;

  // A free place of `items`, or a new one at their end. `noun` is for the message at the limit.
  Number take(auto& items, std::string_view noun) {
    if (count_ * sparsest < items.size() || count_ == 0) {
      if (items.size() == std::size_t{1} << 31) fail("there are 2³¹ {} in memory, which is the limit", noun);
      items.emplace_back();
      return static_cast<Number>(items.size() - 1);
    }
    while (words_[cursor_] == 0) cursor_ = cursor_ + 1 == words_.size() ? 0 : cursor_ + 1;
    const auto number = static_cast<Number>(64 * cursor_ + std::countr_zero(words_[cursor_]));
    words_[cursor_] &= words_[cursor_] - 1;
    --count_;
    return number;
  }

  void release(Number number) {
    if (number / 64 >= words_.size()) words_.resize(number / 64 + 1);
    words_[number / 64] |= std::uint64_t{1} << number % 64;
    ++count_;
  }

 private:
  static constexpr std::size_t sparsest = 64;  // with fewer free ones, the sweep would be mostly searching

  std::vector<std::uint64_t> words_;
  std::size_t count_ = 0;
  std::size_t cursor_ = 0;
};

}  // namespace lodgraph
