// The subsets of the datasets that have many elements in common, from the direct counts.
//
// This is the mining of frequent itemsets, depth first with occurrence lists and merged transactions (Uno,
// Kiyomi and Arimura, "LCM ver. 2"). A subset is only ever extended by datasets that are larger than all of its
// own, so the small ones, which prune best, come first.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "measures/connectivity/weighted_sets.hpp"

namespace lodgraph::connectivity {

// The ways to extend one subset. Its *items* number the datasets that can, the largest first.
class Extensions {
 public:
  Extensions() = default;
  // Of the empty subset.
  Extensions(const WeightedSets& direct_counts, std::size_t datasets, std::uint64_t min_common);

  [[nodiscard]] std::size_t size() const { return datasets_.size(); }
  [[nodiscard]] MemberId dataset(std::size_t item) const { return datasets_[item]; }
  [[nodiscard]] std::uint64_t common(std::size_t item) const { return common_[item]; }

  // Becomes those of the parent's subset with `item`.
  void count(const Extensions& parent, std::size_t item, std::uint64_t min_common);
  // After `count`, with the same arguments, if there are any and they are to be extended in turn.
  void project(const Extensions& parent, std::size_t item);

 private:
  static constexpr MemberId dropped = UINT16_MAX;

  std::vector<MemberId> datasets_;
  std::vector<std::uint64_t> common_;
  WeightedSets sets_;  // of two items or more
  Occurrences occurrences_;

  std::vector<std::uint64_t> sums_;  // by the parent's item
  std::vector<MemberId> renamed_;    // the same
  std::vector<MemberId> kept_;
};

struct Levels {
  std::size_t min = 1;
  std::size_t max = SIZE_MAX;
};

// Walks the subsets whose smallest dataset is one item of the root. It can be left and taken up again.
class SubsetSearch {
 public:
  void start(const Extensions& root, std::size_t item, Levels levels) {
    levels_ = levels;
    path_.assign(1, {&root, item, item + 1});
  }

  // Moves to the next subset with at least `min_common`, which may rise from call to call. False at the end.
  bool next(std::uint64_t min_common);

  // In ascending order.
  [[nodiscard]] std::span<const MemberId> subset() const { return subsets_[level_]; }
  [[nodiscard]] std::uint64_t common() const { return common_; }

 private:
  struct Frame {
    const Extensions* extensions;
    std::size_t next;
    std::size_t end;
  };

  void choose(MemberId dataset);
  void descend(const Extensions& parent, std::size_t item, std::uint64_t min_common);

  Levels levels_;
  std::vector<Frame> path_;
  std::deque<Extensions> extensions_;              // by level, from 1
  std::vector<std::vector<MemberId>> subsets_{1};  // by level
  std::size_t level_ = 0;
  std::uint64_t common_ = 0;
};

}  // namespace lodgraph::connectivity
