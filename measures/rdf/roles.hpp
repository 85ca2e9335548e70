#pragma once

#include "measures/rdf/predicates.hpp"

namespace lodgraph {

struct RoleCounts {
  std::uint64_t literals = 0;
  std::uint64_t blank_nodes = 0;
  std::uint64_t iri_subjects = 0;
  std::uint64_t predicate_subjects = 0;  // terms that are both
  std::uint64_t predicate_objects = 0;
};

// One pass over all terms.
RoleCounts count_roles(const GraphView& graph, const PredicateCensus& census);

}  // namespace lodgraph
