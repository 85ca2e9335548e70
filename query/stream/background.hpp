// The graphs of a continuous query that never change, each with what follows from it.
#pragma once

#include <map>

#include "query/evaluate/evaluator.hpp"
#include "query/store/graph_union.hpp"
#include "query/stream/closure.hpp"

namespace lodgraph::query {

struct StaticFile {
  ReadRequest request;
  std::string graph;  // a term that names its default graph; may be empty
};

struct StaticData {
  std::vector<StaticFile> files;
  const TripleSource* dataset = nullptr;  // a part of the default graph
};

class Background {
 public:
  Background(const StaticData& data, const Rules& rules, StreamTerms& terms, Reporter& reporter);

  // All of the default graph that rules can use. Null if that is nothing.
  [[nodiscard]] const LiveGraph* premises() const;
  void add_default_graph_to(GraphUnion& graphs) const;
  [[nodiscard]] decltype(Graphs::named) named_graphs() const;

 private:
  const TripleSource* dataset_;
  std::map<TermId, Closure> graphs_;  // the default one is `unbound`
};

}  // namespace lodgraph::query
