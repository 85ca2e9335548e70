#pragma once

#include "query/sparql/algebra.hpp"
#include "query/terms.hpp"

namespace lodgraph::query {

// One aggregate of one group. SUM, AVG and GROUP_CONCAT fail if a value does; the others pass it over.
class Accumulator {
 public:
  // `term` may be `unbound`.
  void add(const Aggregate& aggregate, TermId term, Terms& terms);
  [[nodiscard]] TermId result(const Aggregate& aggregate, Terms& terms) const;

 private:
  std::int64_t count_ = 0;
  TermId chosen_ = unbound;
  std::unique_ptr<Datum> value_;  // the sum, the text, or the value of the chosen term
};

}  // namespace lodgraph::query
