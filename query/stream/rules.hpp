#pragma once

#include <vector>

#include "query/sparql/algebra.hpp"
#include "query/stream/axioms.hpp"
#include "query/stream/stream_terms.hpp"

namespace lodgraph::query {

// Axioms as rules on ids, found by the predicate of a premise.
class Rules {
 public:
  struct Link {
    TermId property;
    bool is_inverse;

    // Their places in a triple.
    [[nodiscard]] std::size_t start() const { return is_inverse ? 2 : 0; }
    [[nodiscard]] std::size_t end() const { return is_inverse ? 0 : 2; }
  };
  struct Chain {
    std::vector<Link> links;
    Link implied;
  };
  struct OfProperty {
    bool is_transitive = false;
    std::vector<Link> superproperties;
    // Transitive ones of a transitive one. They follow from its steps, so its closure need not be copied.
    std::vector<Link> transitive_superproperties;
    std::vector<TermId> domains;
    std::vector<TermId> ranges;
    std::vector<std::pair<const Chain*, std::size_t>> places_in_chains;
    // Of a transitive one. Unless there are none, only the facts matter that have one of these at that place.
    std::vector<TermId> anchors;
    std::size_t anchor_place = 2;

    // Where a step meets a fact, or a fact a step. Facts grow away from their anchors.
    [[nodiscard]] std::size_t joining_place(bool of_step) const {
      return of_step ? anchor_place : 2 - anchor_place;
    }
    [[nodiscard]] bool matters(const Triple& fact) const {
      return anchors.empty() || std::ranges::binary_search(anchors, fact[anchor_place]);
    }
  };

  Rules(const Axioms& axioms, StreamTerms& terms);
  // For facts that only this query will see.
  Rules(const Axioms& axioms, StreamTerms& terms, const Query& query);
  Rules(const Rules&) = delete;
  Rules& operator=(const Rules&) = delete;

  // Null if no rule has such a premise.
  [[nodiscard]] const OfProperty* of_property(TermId property) const {
    const auto found = properties_.find(property);
    return found == properties_.end() ? nullptr : &found->second;
  }
  [[nodiscard]] std::span<const TermId> superclasses_of(TermId type) const;
  [[nodiscard]] TermId type() const { return type_; }
  [[nodiscard]] bool is_literal(TermId term) const { return terms_.is_literal(term); }

  // A pattern for each kind of triple that can be a premise.
  [[nodiscard]] const std::vector<Triple>& premises() const { return premises_; }

 private:
  const StreamTerms& terms_;
  TermId type_;
  std::deque<Chain> chains_;
  HashMap<TermId, OfProperty> properties_;
  HashMap<TermId, std::vector<TermId>> superclasses_;
  std::vector<Triple> premises_;
};

}  // namespace lodgraph::query
