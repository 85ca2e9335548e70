#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "measures/connectivity/plan.hpp"
#include "runtime/prefetch.hpp"

namespace lodgraph::connectivity {

// Sets of small numbers, each in ascending order and with a weight. As *direct counts* they say how many
// elements are held by exactly these datasets.
class WeightedSets {
 public:
  [[nodiscard]] std::size_t size() const { return rows_.size() - 1; }
  std::span<const MemberId> operator[](std::size_t set) const {
    return {items_.data() + rows_[set].start, items_.data() + rows_[set + 1].start};
  }
  [[nodiscard]] std::uint64_t weight(std::size_t set) const { return rows_[set].weight; }

  // Calls visit(its first number, its weight) for some of the sets, and fetches them ahead.
  void for_each(std::span<const std::uint32_t> sets, auto visit) const {
    constexpr std::size_t ahead = 6;
    for (std::size_t i = 0; i < sets.size(); ++i) {
      if (i + 2 * ahead < sets.size()) {
        lodgraph::prefetch(&rows_[sets[i + 2 * ahead]]);
        lodgraph::prefetch(&items_[rows_[sets[i + ahead]].start]);
      }
      visit(&items_[rows_[sets[i]].start], rows_[sets[i]].weight);
    }
  }

  void add(std::span<const MemberId> set, std::uint64_t weight) {
    items_.append_range(set);
    rows_.back().weight = weight;
    rows_.push_back({items_.size(), 0});
  }
  // The same, but a set that it has only gains the weight. Do not mix the two.
  void merge(std::span<const MemberId> set, std::uint64_t weight);
  // Makes room for so many to be merged.
  void clear(std::size_t expected = 0);

  // The total weight of the sets that have each of the numbers below `bound`.
  [[nodiscard]] std::vector<std::uint64_t> totals(std::size_t bound) const;

 private:
  struct Row {
    std::uint64_t start;
    std::uint64_t weight;
  };

  std::uint32_t& cell_of(std::span<const MemberId> set);

  std::vector<MemberId> items_;
  std::vector<Row> rows_{Row{}};
  std::vector<std::uint32_t> cells_;  // a hash table of the sets' numbers plus one
};

// For each number, the sets that have it.
class Occurrences {
 public:
  // The first `skipped` numbers of each set do not count.
  void assign(const WeightedSets& sets, std::size_t bound, std::size_t skipped = 0);
  std::span<const std::uint32_t> operator[](std::size_t item) const {
    return {sets_.data() + starts_[item], sets_.data() + starts_[item + 1]};
  }

 private:
  std::vector<std::uint64_t> starts_;
  std::vector<std::uint32_t> sets_;
};

}  // namespace lodgraph::connectivity
