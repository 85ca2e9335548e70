#include "measures/connectivity/weighted_sets.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "runtime/hash.hpp"

namespace lodgraph::connectivity {

std::uint32_t& WeightedSets::cell_of(std::span<const MemberId> set) {
  for (std::uint64_t place = hash64(bytes_of(set));; ++place) {
    std::uint32_t& cell = cells_[place & (cells_.size() - 1)];
    if (cell == 0 || std::ranges::equal((*this)[cell - 1], set)) return cell;
  }
}

void WeightedSets::merge(std::span<const MemberId> set, std::uint64_t weight) {
  if (2 * size() >= cells_.size()) {
    cells_.assign(std::max<std::size_t>(16, 2 * cells_.size()), 0);
    for (std::uint32_t known = 0; known < size(); ++known) cell_of((*this)[known]) = known + 1;
  }
  std::uint32_t& cell = cell_of(set);
  if (cell == 0) {
    add(set, weight);
    cell = static_cast<std::uint32_t>(size());
  } else {
    rows_[cell - 1].weight += weight;
  }
}

void WeightedSets::clear(std::size_t expected) {
  items_.clear();
  rows_.resize(1);
  cells_.assign(std::bit_ceil(2 * expected), 0);
}

std::vector<std::uint64_t> WeightedSets::totals(std::size_t bound) const {
  std::vector<std::uint64_t> sums(bound);
  for (std::size_t set = 0; set < size(); ++set) {
    for (const MemberId item : (*this)[set]) sums[item] += weight(set);
  }
  return sums;
}

void Occurrences::assign(const WeightedSets& sets, std::size_t bound, std::size_t skipped) {
  starts_.assign(bound + 2, 0);
  for (std::size_t set = 0; set < sets.size(); ++set) {
    for (const MemberId item : sets[set].subspan(skipped)) ++starts_[item + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  sets_.resize(starts_.back());
  for (std::uint32_t set = 0; set < sets.size(); ++set) {
    for (const MemberId item : sets[set].subspan(skipped)) sets_[starts_[item + 1]++] = set;
  }
}

}  // namespace lodgraph::connectivity
