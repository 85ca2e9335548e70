#pragma once

#include <map>
#include <vector>

#include "query/store/live_graph.hpp"
#include "query/stream/time.hpp"

namespace lodgraph::query {

// Triples that each leave at a close.
class ExpiringGraph {
 public:
  using Number = LiveGraph::Number;

  // Adds the triple, or lets it stay longer. Nothing if it stays that long already.
  std::optional<Number> keep_until(const Triple& triple, Time expiry) {
    const auto [number, is_new] = triples_.insert(triple);
    if (number >= expiries_.size()) expiries_.resize(2 * std::size_t{number} + 1);
    if (!is_new && expiries_[number] >= expiry) return std::nullopt;
    expiries_[number] = expiry;
    if (expiry != never) leaving_[expiry].push_back(number);
    changes_ += is_new ? 1 : 0;
    return number;
  }

  void expire_until(Time close) {
    for (; next_expiry() <= close; leaving_.erase(leaving_.begin())) {
      auto& [expiry, numbers] = *leaving_.begin();
      std::erase_if(
          numbers, [&, due = expiry](Number number) { return expiries_[number] != due; });  // they were renewed
      triples_.erase(numbers);
      changes_ += numbers.size();
    }
  }

  [[nodiscard]] const LiveGraph& triples() const { return triples_; }
  [[nodiscard]] Time expiry_of(Number number) const { return expiries_[number]; }
  // No triple leaves before this.
  [[nodiscard]] Time next_expiry() const { return leaving_.empty() ? never : leaving_.begin()->first; }
  // It grows whenever a triple comes or goes.
  [[nodiscard]] std::uint64_t changes() const { return changes_; }

 private:
  LiveGraph triples_;
  std::vector<Time> expiries_;  // by number
  std::map<Time, std::vector<Number>> leaving_;
  std::uint64_t changes_ = 0;
};

}  // namespace lodgraph::query
