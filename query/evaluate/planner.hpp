// The order of a group's joins, by the graph's estimates, and the earliest place for each of its filters.
#pragma once

#include <span>
#include <vector>

#include "query/sparql/algebra.hpp"
#include "query/triple_source.hpp"

namespace lodgraph::query {

struct PlanStep {
  std::vector<const Expression*> filters;  // before the element
  const Element* element = nullptr;        // null in the last step
};

// The graph that the pattern names by a constant, if there is one.
using GraphOf = FunctionRef<const TripleSource*(const InGraph&)>;

// `known` are the variables that are bound when the group is entered.
std::vector<PlanStep> plan_group(const Group& group, Variables known, const TripleSource& graph,
                                 std::span<const TermId> constants, GraphOf graph_of);

}  // namespace lodgraph::query
