// Direct counts on their way into the index. In a store, each is a run of 16-bit numbers: the count in four,
// the kind, the number of datasets, and those.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "measures/connectivity/store.hpp"
#include "measures/connectivity/weighted_sets.hpp"

namespace lodgraph::connectivity {

// One thread's share.
class SetCounts {
 public:
  explicit SetCounts(const Plan& plan);

  void add(Kind kind, std::span<const MemberId> datasets, std::uint64_t count = 1) {
    const auto index = static_cast<std::size_t>(kind);
    if (datasets.size() == 1) {
      alone_[index][datasets.front()] += count;
    } else if (!datasets.empty()) {
      shared_[index].merge(datasets, count);
    }
  }

  enum class By { hash, kind };
  // As one block.
  void write(ExchangeWriter& out, std::uint64_t key, By order = By::hash) const;

 private:
  std::array<std::vector<std::uint64_t>, kind_names.size()> alone_;
  std::array<WeightedSets, kind_names.size()> shared_;
};

void sum_counts(const Plan& plan);
WeightedSets read_direct_counts(const Plan& plan, Kind kind);

}  // namespace lodgraph::connectivity
