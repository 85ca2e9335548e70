// From the occurrences of an element to the index, and back.
#pragma once

#include <span>
#include <vector>

#include "measures/connectivity/set_counts.hpp"

namespace lodgraph::connectivity {

struct Occurrence {
  MemberId member;
  Assignment assignment;
};

inline Position position_of(const Plan& plan, const Occurrence& occurrence) {
  return plan.members[occurrence.member].start + occurrence.assignment.local;
}

// The distinct datasets, without the files of links, of things that are in the order of their members.
void collect_holders(const Plan& plan, const auto& things, std::vector<MemberId>& holders) {
  holders.clear();
  for (const auto& thing : things) {
    if ((holders.empty() || holders.back() != thing.member) && plan.members[thing.member].is_dataset)
      holders.push_back(thing.member);
  }
}

// Makes one block of assignments, and one of counts.
class ElementBlock {
 public:
  explicit ElementBlock(const Plan& plan) : plan_(plan), counts_(plan), assignments_(plan.members.size()) {}

  void add_single(Kind kind, MemberId dataset) { counts_.add(kind, {&dataset, 1}); }
  // In the order of their positions. Each needs its `local`, `kind` and `is_new_term`.
  void add(std::span<const Occurrence> occurrences);
  void write(std::uint64_t key, ExchangeWriter& assignments, ExchangeWriter& counts);

 private:
  const Plan& plan_;
  SetCounts counts_;
  Buckets<Assignment> assignments_;
  std::vector<MemberId> holders_;
};

// Calls `visit` with the occurrences of each element of such a block, both in the order of their positions.
void for_each_element(const ExchangeBlock& block,
                      const std::function<void(std::span<const Occurrence>)>& visit);

// The element of a term, and what the index knows of it.
struct ElementOfTerm {
  Position element : position_bits;
  bool is_shared : 1;
  bool is_merged : 1;
  bool is_blank : 1;
  bool is_assigned : 1;
  Kind kind;  // if it is assigned
};

class ElementTables {
 public:
  explicit ElementTables(const Plan& plan);
  // For each term of the member. A blank node is an element of its own.
  [[nodiscard]] LargeArray<ElementOfTerm> of(MemberId member) const;

 private:
  const Plan& plan_;
  Exchange assignments_;
  Exchange blank_nodes_;
};

}  // namespace lodgraph::connectivity
