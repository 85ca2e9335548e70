// A set of triples that changes while it is queried.
//
// The triples that agree in some of their three places are a doubly linked list, whose head a hash table finds.
// The lists for one choice of places are made when a pattern first needs them, so a change costs only what the
// queries use.
#pragma once

#include <optional>
#include <vector>

#include "query/triple_source.hpp"
#include "runtime/number_table.hpp"
#include "runtime/tally.hpp"

namespace lodgraph::query {

// A visitor may insert, and may or may not be shown what it has inserted. It must not erase.
class LiveGraph : public TripleSource {
 public:
  // A triple has it for as long as it is in the graph. They are small, so they can index a vector.
  using Number = NumberTable::Number;

  struct Inserted {
    Number number;
    bool is_new;
  };
  Inserted insert(const Triple& triple);
  void erase(std::span<const Number> numbers);

  [[nodiscard]] std::optional<Number> find(const Triple& triple) const;
  [[nodiscard]] const Triple& operator[](Number number) const { return triples_[number]; }
  [[nodiscard]] std::size_t size() const { return triples_.size() - free_.size(); }

  bool for_each_match(const Triple& pattern, FunctionRef<bool(Number)> visit) const;
  bool match(const Triple& pattern, OnTriple visit) const override;
  [[nodiscard]] double estimate(const Triple& pattern) const override;
  bool for_each_node(OnTerm visit) const override;

 private:
  static constexpr Number none = NumberTable::none;
  // A bit for each place that is known.
  using Places = unsigned;
  static constexpr Places all_places = 7;

  struct Link {
    Number next = none;
    Number previous = none;
  };
  struct Lists {
    bool is_made = false;
    NumberTable heads;
    std::vector<Link> links;  // by number
  };

  [[nodiscard]] std::size_t count_of(TermId predicate) const;
  [[nodiscard]] const Lists& lists_for(Places places) const;
  [[nodiscard]] NumberTable::Cell& head_of(const Triple& triple, Places places) const;
  void link(Number number, Places places) const;
  void unlink(Number number, Places places);

  std::vector<Triple> triples_;  // a free one is all `unbound`
  std::vector<Number> free_;
  HashMap<TermId, std::size_t> counts_;              // by predicate
  mutable std::array<Lists, all_places + 1> lists_;  // of the last, only the heads
  mutable std::vector<Places> made_;
};

}  // namespace lodgraph::query
