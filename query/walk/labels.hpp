#pragma once

#include <optional>
#include <string>
#include <vector>

#include "query/terms.hpp"

namespace lodgraph::query {

// Finds what a vertex is called: a literal of the first predicate that has one in the language, or without any.
// Failing that, one in another language.
class Labeller {
 public:
  // With no `predicates`, the usual ones.
  Labeller(const TripleSource& graph, Terms& terms, const std::vector<std::string>& predicates,
           std::string_view language);

  // A literal is its own label.
  [[nodiscard]] std::optional<std::string> label_of(TermId vertex) const;

 private:
  const TripleSource& graph_;
  const Terms& terms_;
  std::vector<TermId> predicates_;
  std::string language_;
};

}  // namespace lodgraph::query
