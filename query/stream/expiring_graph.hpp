#pragma once

#include <map>
#include <vector>

#include "query/store/live_graph.hpp"
#include "query/stream/time.hpp"

namespace lodgraph::query {

// Triples that each leave at a close. Those with the same expiry are a cohort, whose number is their note.
class ExpiringGraph {
 public:
  using Number = LiveGraph::Number;

  // Adds the triple, or lets it stay longer. Nothing if it stays that long already.
  std::optional<Number> keep_until(const Triple& triple, Time expiry) {
    const auto [number, is_new] = triples_.insert(triple);
    if (!is_new && expiry_of(number) >= expiry) return std::nullopt;
    if (cohorts_.empty() || cohorts_[last_cohort_].expiry != expiry) last_cohort_ = cohort_for(expiry);
    triples_.set_note(number, last_cohort_);
    if (expiry != never) cohorts_[last_cohort_].members.push_back(number);
    changes_ += is_new ? 1 : 0;
    return number;
  }

  void expire_until(Time close) {
    for (; next_expiry() <= close; by_expiry_.erase(by_expiry_.begin())) {
      const std::uint32_t cohort = by_expiry_.begin()->second;
      // A member with another note has been renewed.
      changes_ += triples_.erase_with_note(cohort, std::exchange(cohorts_[cohort], {}).members);
      free_.release(cohort);
    }
  }

  [[nodiscard]] const LiveGraph& triples() const { return triples_; }
  [[nodiscard]] Time expiry_of(Number number) const { return cohorts_[triples_.note(number)].expiry; }
  // No triple leaves before this.
  [[nodiscard]] Time next_expiry() const { return by_expiry_.empty() ? never : by_expiry_.begin()->first; }
  // It grows whenever a triple comes or goes.
  [[nodiscard]] std::uint64_t changes() const { return changes_; }

 private:
  struct Cohort {
    Time expiry = long_ago;
    std::vector<Number> members;
  };

  std::uint32_t cohort_for(Time expiry) {
    const auto [place, is_new] = by_expiry_.try_emplace(expiry);
    if (is_new) cohorts_[place->second = free_.take(cohorts_, "closes")].expiry = expiry;
    return place->second;
  }

  LiveGraph triples_;
  std::vector<Cohort> cohorts_;
  FreeNumbers free_;
  std::map<Time, std::uint32_t> by_expiry_;
  std::uint32_t last_cohort_ = 0;
  std::uint64_t changes_ = 0;
};

}  // namespace lodgraph::query
