#include "measures/connectivity/discover.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "runtime/parallel.hpp"

namespace lodgraph::connectivity {
namespace {

// The choices of datasets that together hold the most, by branch and bound. What a dataset adds can only shrink
// as others are chosen, so the largest gains of now bound what any completion can gain.
class CoverSearch {
 public:
  CoverSearch(const WeightedSets& sets, std::size_t datasets)
      : sets_(sets), gains_(sets.totals(datasets)), covers_(sets.size()) {
    occurrences_.assign(sets, datasets);
    for (std::size_t set = 0; set < sets.size(); ++set) total_ += sets.weight(set);
  }

  std::vector<Subset> best(std::size_t size, std::size_t count) {
    std::vector<MemberId> useful;
    for (std::size_t dataset = 0; dataset < gains_.size(); ++dataset) {
      if (gains_[dataset] != 0) useful.push_back(static_cast<MemberId>(dataset));
    }
    count_ = count;
    extend(useful, size, 0);
    return std::exchange(best_, {});
  }

 private:
  void extend(std::vector<MemberId> candidates, std::size_t missing, std::uint64_t held) {
    std::ranges::stable_sort(candidates, std::greater(), [&](MemberId dataset) { return gains_[dataset]; });
    for (std::span<const MemberId> rest = candidates; rest.size() >= missing; rest = rest.subspan(1)) {
      std::uint64_t bound = held;
      for (const MemberId dataset : rest.first(missing)) bound += gains_[dataset];
      if (best_.size() == count_ && std::min(bound, total_) <= best_.back().value) return;
      const std::uint64_t with_it = held + gains_[rest.front()];
      chosen_.push_back(rest.front());
      if (missing == 1) {
        keep(with_it);
      } else {
        cover(rest.front(), 1);
        extend({rest.begin() + 1, rest.end()}, missing - 1, with_it);
        cover(rest.front(), -1);
      }
      chosen_.pop_back();
    }
  }

  void cover(MemberId dataset, int change) {
    for (const std::uint32_t set : occurrences_[dataset]) {
      const MemberId before = std::exchange(covers_[set], static_cast<MemberId>(covers_[set] + change));
      if (before != 0 && covers_[set] != 0) continue;
      for (const MemberId holder : sets_[set]) gains_[holder] -= change * sets_.weight(set);
    }
  }

  void keep(std::uint64_t value) {
    const auto kept =
        best_.insert(std::ranges::upper_bound(best_, value, std::greater(), &Subset::value), {chosen_, value});
    std::ranges::sort(kept->datasets);
    best_.resize(std::min(best_.size(), count_));
  }

  const WeightedSets& sets_;
  Occurrences occurrences_;
  std::vector<std::uint64_t> gains_;
  std::vector<MemberId> covers_;  // by set: how many of the chosen are in it
  std::uint64_t total_ = 0;
  std::size_t count_ = 0;
  std::vector<MemberId> chosen_;
  std::vector<Subset> best_;
};

// Calls visit(weight, how many of the chosen it has) for each set that has any.
void for_each_touched(const WeightedSets& sets, const std::vector<MemberId>& chosen, std::size_t datasets,
                      auto visit) {
  std::vector<std::uint8_t> is_chosen(datasets);
  for (const MemberId dataset : chosen) is_chosen[dataset] = 1;
  for (std::size_t set = 0; set < sets.size(); ++set) {
    std::size_t count = 0;
    for (const MemberId dataset : sets[set]) count += is_chosen[dataset];
    if (count != 0) visit(sets.weight(set), count);
  }
}

}  // namespace

Discovery discover(const WeightedSets& direct_counts, std::size_t datasets, MemberId dataset, Merit merit,
                   std::size_t most, std::size_t count) {
  Discovery found;
  WeightedSets own;  // the other holders of its elements
  WeightedSets foreign;
  std::vector<MemberId> others;
  for (std::size_t set = 0; set < direct_counts.size(); ++set) {
    others.assign(direct_counts[set].begin(), direct_counts[set].end());
    const bool is_own = std::erase(others, dataset) != 0;
    found.elements += is_own ? direct_counts.weight(set) : 0;
    found.unique += others.empty() ? direct_counts.weight(set) : 0;
    if (!others.empty()) (is_own ? own : foreign).add(others, direct_counts.weight(set));
  }

  std::vector<Subset> best;
  if (merit == Merit::common) {
    best = Lattice(own, datasets, 1, {1, most}).best(count);
  } else {
    CoverSearch search(merit == Merit::overlap ? own : foreign, datasets);
    for (std::size_t size = 1; size <= std::min(most, datasets); ++size)
      best.append_range(std::views::as_rvalue(search.best(size, count)));
  }

  found.best.resize(best.size());
  parallel_tasks(best.size(), [&](std::size_t index) {
    Partners& partners = found.best[index];
    partners.datasets = best[index].datasets;
    for_each_touched(own, partners.datasets, datasets, [&](std::uint64_t weight, std::size_t holders) {
      partners.overlap += weight;
      partners.common += holders == partners.datasets.size() ? weight : 0;
    });
    for_each_touched(foreign, partners.datasets, datasets,
                     [&](std::uint64_t weight, std::size_t /*holders*/) { partners.enrichment += weight; });
  });
  return found;
}

}  // namespace lodgraph::connectivity
