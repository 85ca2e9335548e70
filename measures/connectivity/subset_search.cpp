#include "measures/connectivity/subset_search.hpp"

#include <algorithm>

namespace lodgraph::connectivity {

Extensions::Extensions(const WeightedSets& direct_counts, std::size_t datasets, std::uint64_t min_common) {
  const std::vector<std::uint64_t> sizes = direct_counts.totals(datasets);
  for (std::size_t dataset = 0; dataset < datasets; ++dataset) {
    if (sizes[dataset] >= min_common) datasets_.push_back(static_cast<MemberId>(dataset));
  }
  std::ranges::stable_sort(datasets_, std::greater(), [&](MemberId dataset) { return sizes[dataset]; });
  renamed_.assign(datasets, dropped);
  for (const MemberId dataset : datasets_) {
    renamed_[dataset] = static_cast<MemberId>(common_.size());
    common_.push_back(sizes[dataset]);
  }
  for (std::size_t set = 0; set < direct_counts.size(); ++set) {
    kept_.clear();
    for (const MemberId dataset : direct_counts[set]) {
      if (renamed_[dataset] != dropped) kept_.push_back(renamed_[dataset]);
    }
    std::ranges::sort(kept_);
    if (kept_.size() > 1) sets_.add(kept_, direct_counts.weight(set));
  }
  occurrences_.assign(sets_, size(), 1);
}

// Every set that is listed for the item has it, so the item ends the loop over those before it.
void Extensions::count(const Extensions& parent, std::size_t item, std::uint64_t min_common) {
  sums_.assign(item, 0);
  std::uint64_t* const sums = sums_.data();
  parent.sets_.for_each(parent.occurrences_[item], [=](const MemberId* other, std::uint64_t weight) {
    for (; *other != item; ++other) sums[*other] += weight;
  });
  datasets_.clear();
  common_.clear();
  renamed_.assign(item, dropped);
  for (std::size_t other = 0; other < item; ++other) {
    if (sums[other] < min_common) continue;
    renamed_[other] = static_cast<MemberId>(size());
    datasets_.push_back(parent.datasets_[other]);
    common_.push_back(sums[other]);
  }
}

void Extensions::project(const Extensions& parent, std::size_t item) {
  sets_.clear(parent.occurrences_[item].size());
  kept_.resize(size() + 1);
  // What is kept is mostly among the first, so the long tail of a set need not be read.
  std::size_t end = item;
  while (renamed_[end - 1] == dropped) --end;
  parent.sets_.for_each(parent.occurrences_[item], [&](const MemberId* other, std::uint64_t weight) {
    std::size_t count = 0;
    for (; *other < end; ++other) {
      const MemberId renamed = renamed_[*other];
      kept_[count] = renamed;
      count += renamed != dropped ? 1 : 0;
    }
    if (count > 1) sets_.merge(std::span(kept_).first(count), weight);
  });
  occurrences_.assign(sets_, size(), 1);
}

void SubsetSearch::choose(MemberId dataset) {
  if (subsets_.size() == level_) subsets_.emplace_back(level_);
  const std::vector<MemberId>& smaller = subsets_[level_ - 1];
  std::vector<MemberId>& subset = subsets_[level_];
  std::size_t place = smaller.size();
  for (; place != 0 && smaller[place - 1] > dataset; --place) subset[place] = smaller[place - 1];
  subset[place] = dataset;
  while (place-- != 0) subset[place] = smaller[place];
}

void SubsetSearch::descend(const Extensions& parent, std::size_t item, std::uint64_t min_common) {
  if (extensions_.size() < level_) extensions_.emplace_back();
  Extensions& child = extensions_[level_ - 1];
  child.count(parent, item, min_common);
  if (child.size() == 0 || level_ + child.size() < levels_.min) return;
  if (child.size() > 1 && level_ + 1 < levels_.max) child.project(parent, item);
  path_.push_back({&child, 0, child.size()});
}

bool SubsetSearch::next(std::uint64_t min_common) {
  while (!path_.empty()) {
    Frame& frame = path_.back();
    if (frame.next == frame.end) {
      path_.pop_back();
      continue;
    }
    const Extensions& extensions = *frame.extensions;
    const std::size_t item = frame.next++;
    level_ = path_.size();
    common_ = extensions.common(item);
    if (common_ < min_common || level_ + item < levels_.min) continue;
    choose(extensions.dataset(item));
    if (item != 0 && level_ < levels_.max) descend(extensions, item, min_common);
    if (level_ >= levels_.min) return true;
  }
  return false;
}

}  // namespace lodgraph::connectivity
