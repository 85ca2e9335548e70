#pragma once

#include <algorithm>
#include <vector>

#include "query/store/scan_nodes.hpp"

namespace lodgraph::query {

// The triples of several graphs, each once.
class GraphUnion : public TripleSource {
 public:
  // It must outlive the union. Each triple of a later graph is looked for in the earlier ones.
  void add(const TripleSource& graph) { graphs_.push_back(&graph); }
  // Itself, or its only graph.
  [[nodiscard]] const TripleSource& simplest() const { return graphs_.size() == 1 ? *graphs_.front() : *this; }

  bool match(const Triple& pattern, OnTriple visit) const override {
    for (auto graph = graphs_.begin(); graph != graphs_.end(); ++graph) {
      const auto visit_new = [&](const Triple& triple) {
        const auto has_it = [&](const TripleSource* earlier) {
          return !earlier->match(triple, [](const Triple& /*it*/) { return false; });
        };
        return std::any_of(graphs_.begin(), graph, has_it) || visit(triple);
      };
      if (!(*graph)->match(pattern, visit_new)) return false;
    }
    return true;
  }

  [[nodiscard]] double estimate(const Triple& pattern) const override {
    double sum = 0;
    for (const TripleSource* graph : graphs_) sum += graph->estimate(pattern);
    return sum;
  }

  bool for_each_node(OnTerm visit) const override { return for_each_node_by_scan(*this, visit); }

 private:
  std::vector<const TripleSource*> graphs_;
};

}  // namespace lodgraph::query
