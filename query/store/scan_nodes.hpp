#pragma once

#include "query/evaluate/rows.hpp"

namespace lodgraph::query {

// `for_each_node` for a source that keeps no list of its nodes.
inline bool for_each_node_by_scan(const TripleSource& source, OnTerm visit) {
  RowSet seen(1);
  const auto reach = [&](TermId node) { return !seen.insert({&node, 1}) || visit(node); };
  return source.match({unbound, unbound, unbound},
                      [&](const Triple& triple) { return reach(triple[0]) && reach(triple[2]); });
}

}  // namespace lodgraph::query
