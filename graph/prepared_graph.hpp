#pragma once

#include <string>
#include <string_view>

#include "graph/adjacency.hpp"
#include "graph/graph_file.hpp"
#include "graph/provenance.hpp"
#include "graph/term_list.hpp"

namespace lodgraph {

// A prepared graph, mapped for reading. Each accessor checks the checksums of what it returns, the first
// time.
class PreparedGraph {
 public:
  explicit PreparedGraph(const File& file);

  [[nodiscard]] const GraphShape& shape() const { return file_.shape(); }
  // Sixteen hexadecimal digits that identify the content.
  [[nodiscard]] std::string checksum() const;
  [[nodiscard]] Provenance provenance() const;

  [[nodiscard]] Adjacency adjacency() const;
  // The predicate of each edge, in the order of the adjacency.
  [[nodiscard]] PackedColumn edge_predicates() const;
  [[nodiscard]] TermList vertex_terms() const;
  [[nodiscard]] TermList predicate_terms() const;
  // One term, without touching the rest of the dictionary.
  [[nodiscard]] std::string_view vertex_term(VertexId vertex) const;

 private:
  GraphFile file_;
};

}  // namespace lodgraph
