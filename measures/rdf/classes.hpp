// A class is an object of rdf:type, and its instances are the subjects. Nothing is inferred.
#pragma once

#include <compare>
#include <utility>
#include <vector>

#include "graph/graph_view.hpp"

namespace lodgraph {

struct ClassCensus {
  std::vector<std::pair<VertexId, std::uint64_t>> instances;  // of each class, the largest first
  std::uint64_t typed_subjects = 0;
};
ClassCensus count_classes(const GraphView& graph);

struct Pattern {
  VertexId subject_class;
  PredicateId predicate;
  VertexId object_class;
  auto operator<=>(const Pattern&) const = default;
};
// The `limit` patterns that the most triples have, and how many. A triple has one for each class of its subject
// with each class of its object. Those of rdf:type are left out.
std::vector<std::pair<Pattern, std::uint64_t>> commonest_patterns(const GraphView& graph, std::size_t limit);

}  // namespace lodgraph
