#pragma once

#include <optional>
#include <set>
#include <string>

#include "graph/prepared_graph.hpp"
#include "graph/vertex_set.hpp"
#include "runtime/reporter.hpp"

namespace lodgraph {

// The triples that a view leaves out.
struct ViewFilter {
  bool without_literals = false;
  std::set<std::string> without_predicates;  // terms
};

// "without literals and rdf:type", or empty for the whole graph. Results are stored under this text, so it has
// whole IRIs for all but rdf:type.
std::string describe(const ViewFilter& filter);

// A predicate that the graph lacks is more likely mistyped than meant.
void note_unused_filter(const PreparedGraph& graph, const ViewFilter& filter, Reporter& reporter);

// A prepared graph, or what a filter leaves of it: the remaining triples, and the vertices that they mention,
// numbered anew in the same order. Predicates keep their ids. This is all that measures and exports see.
//
// Terms and predicates are checked against their checksums on first use, which must not be on several threads.
class GraphView {
 public:
  explicit GraphView(const PreparedGraph& graph, const ViewFilter& filter = {});

  [[nodiscard]] const Adjacency& adjacency() const { return adjacency_; }
  // The predicate of each edge, in the order of the adjacency.
  [[nodiscard]] PackedColumn edge_predicates() const;
  [[nodiscard]] const TermList& vertex_terms() const;
  [[nodiscard]] const TermList& predicate_terms() const;
  // One term, without touching the rest of the dictionary.
  [[nodiscard]] std::string_view vertex_term(VertexId vertex) const;

  [[nodiscard]] VertexSet vertices_where(bool (*holds_of_term)(std::string_view)) const;
  [[nodiscard]] VertexSet literals() const;

 private:
  void narrow(const ViewFilter& filter);

  const PreparedGraph& graph_;
  Adjacency adjacency_;
  std::optional<Subgraph> kept_;
  std::optional<OwnedAdjacency> kept_predicates_;
  mutable std::optional<PackedColumn> edge_predicates_;
  mutable std::optional<TermList> vertex_terms_;
  mutable std::optional<TermList> predicate_terms_;
};

}  // namespace lodgraph
