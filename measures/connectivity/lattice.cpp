#include "measures/connectivity/lattice.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <random>
#include <ranges>
#include <utility>

#include "runtime/memory.hpp"
#include "runtime/parallel.hpp"
#include "runtime/pipeline.hpp"

namespace lodgraph::connectivity {
namespace {

constexpr double billion = 1e9;

double subsets_of(std::size_t size, Levels levels) {
  double sum = 0;
  double of_level = 1;
  for (std::size_t level = 1; level <= std::min(size, levels.max); ++level) {
    of_level *= static_cast<double>(size - level + 1) / static_cast<double>(level);
    if (level >= levels.min) sum += of_level;
  }
  return sum;
}

// Follows one random path, and counts what it sees as often as the path was unlikely (Knuth, "Estimating the
// efficiency of backtrack programs"). It prefers the items that have the most others to be extended by.
double probe(const Extensions& root, std::size_t item, std::uint64_t min_common, Levels levels) {
  std::mt19937_64 random(item);
  std::array<Extensions, 2> turns;
  const Extensions* parent = &root;
  double subsets = 0;
  double weight = 1;
  for (std::size_t level = 2; level <= levels.max; ++level) {
    Extensions& child = turns.at(level % 2);
    child.count(*parent, item, min_common);
    if (level >= levels.min) subsets += weight * static_cast<double>(child.size());
    if (child.size() < 2 || level == levels.max) break;
    child.project(*parent, item);
    const auto power = static_cast<double>(std::min(levels.max - level, child.size() / 2));
    const auto size = static_cast<double>(child.size());
    std::discrete_distribution<std::size_t> choice(
        child.size(), 0, 1, [&](double share) { return std::pow(share + 0.5 / size, power); });
    item = choice(random);
    weight /= choice.probabilities()[item];
    parent = &child;
  }
  return subsets;
}

// The best so far. On a tie the earlier in the search wins, so a later one can be pruned.
class Leaders {
 public:
  Leaders(std::size_t count, std::uint64_t min_common) : count_(count), to_tie_(min_common) {}

  [[nodiscard]] std::uint64_t bar(std::size_t item) const {
    // The value is read first and written last, so a stale pair can only give too low a bar.
    const std::uint64_t value = to_tie_.load();
    return value + (item >= item_of_last_.load() ? 1 : 0);
  }

  void offer(std::size_t item, std::span<const MemberId> datasets, std::uint64_t common) {
    const std::scoped_lock lock(mutex_);
    heap_.push_back({{{datasets.begin(), datasets.end()}, common}, item, ++offers_});
    std::ranges::push_heap(heap_, is_better);
    if (heap_.size() > count_) {
      std::ranges::pop_heap(heap_, is_better);
      heap_.pop_back();
    }
    if (heap_.size() < count_) return;
    item_of_last_ = heap_.front().item;
    to_tie_ = heap_.front().subset.value;
  }

  std::vector<Subset> take() {
    std::ranges::sort_heap(heap_, is_better);
    std::vector<Subset> best;
    best.reserve(heap_.size());
    for (Entry& entry : heap_) best.push_back(std::move(entry.subset));
    return best;
  }

 private:
  struct Entry {
    Subset subset;
    std::size_t item;
    std::uint64_t offer;
  };
  static bool is_better(const Entry& a, const Entry& b) {
    return std::tie(b.subset.value, a.item, a.offer) < std::tie(a.subset.value, b.item, b.offer);
  }

  std::size_t count_;
  std::mutex mutex_;
  std::vector<Entry> heap_;
  std::uint64_t offers_ = 0;
  std::atomic<std::uint64_t> to_tie_;
  std::atomic<std::size_t> item_of_last_ = SIZE_MAX;
};

}  // namespace

Lattice::Lattice(const WeightedSets& direct_counts, std::size_t datasets, std::uint64_t min_common,
                 Levels levels)
    : min_common_(min_common), levels_(levels), root_(direct_counts, datasets, min_common) {}

std::optional<double> Lattice::size_if_billions(const WeightedSets& direct_counts) const {
  std::vector<double> by_size;
  double at_least = 0;
  double at_most = 0;
  for (std::size_t set = 0; set < direct_counts.size(); ++set) {
    while (by_size.size() <= direct_counts[set].size()) by_size.push_back(subsets_of(by_size.size(), levels_));
    const double subsets = by_size[direct_counts[set].size()];
    if (direct_counts.weight(set) >= min_common_) at_least = std::max(at_least, subsets);
    at_most += subsets *
               std::min(1.0, static_cast<double>(direct_counts.weight(set)) / static_cast<double>(min_common_));
  }
  if (at_least >= billion) return at_least;
  if (std::min(at_most, subsets_of(root_.size(), levels_)) < billion) return std::nullopt;
  // Probing all items costs as much as a small lattice does, so a few go first.
  const auto from_every = [&](std::size_t stride) {
    const auto probe_last = [&](std::size_t begin, std::size_t end) {
      return static_cast<double>(end - begin) * probe(root_, end - 1, min_common_, levels_);
    };
    return sum_ranges(root_.size(), probe_last, stride);
  };
  const double estimate = from_every(16) < billion / 100 ? 0 : from_every(1);
  return estimate >= billion ? std::optional(estimate) : std::nullopt;
}

// A search runs ahead until its buffer is full, and on to its end once it is its turn.
void Lattice::stream(const Spell& spell,
                     const std::function<void(std::string_view, std::uint64_t)>& write) const {
  struct alignas(64) Branch {
    SubsetSearch search;
    std::string text;
    std::uint64_t subsets = 0;
  };
  std::vector<Branch> branches(pipeline_slots());
  const std::size_t most_ahead = std::min<std::uint64_t>(64U << 20U, table_memory() / 4 / branches.size());
  std::size_t next_item = 0;
  const auto start = [&](std::size_t slot) {
    branches[slot].search.start(root_, next_item, levels_);
    return next_item++ < root_.size();
  };
  const auto fill = [&](Branch& branch, std::size_t bytes) {
    for (; branch.text.size() <= bytes && branch.search.next(min_common_); ++branch.subsets)
      spell(branch.text, branch.search.subset(), branch.search.common());
  };
  const auto finish = [&](std::size_t slot) {
    for (Branch& branch = branches[slot]; branch.subsets != 0; fill(branch, 1U << 18U)) {
      write(branch.text, std::exchange(branch.subsets, 0));
      branch.text.clear();
    }
  };
  run_pipeline(start, {parallel_stage([&](std::size_t slot) { fill(branches[slot], most_ahead); }),
                       ordered_stage(finish)});
}

std::vector<Subset> Lattice::best_of_level(std::size_t level, std::size_t count) const {
  Leaders leaders(count, min_common_);
  PerThread<SubsetSearch> searches;
  parallel_tasks(root_.size(), [&](std::size_t item) {
    SubsetSearch& search = searches.local();
    search.start(root_, item, {level, level});
    while (search.next(leaders.bar(item))) leaders.offer(item, search.subset(), search.common());
  });
  return leaders.take();
}

std::vector<Subset> Lattice::best(std::size_t count) const {
  std::vector<Subset> all;
  for (std::size_t level = levels_.min; level <= levels_.max; ++level) {
    std::vector<Subset> found = best_of_level(level, count);
    if (found.empty()) break;
    all.append_range(std::views::as_rvalue(found));
  }
  return all;
}

}  // namespace lodgraph::connectivity
