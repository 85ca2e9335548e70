// A prepared graph as text. The edges come ordered by source, target and predicate.
#pragma once

#include <string>
#include <string_view>

#include "graph/graph_view.hpp"
#include "runtime/reporter.hpp"

namespace lodgraph {

void export_ntriples(const GraphView& graph, const File& out, Reporter& reporter);
// Zero-based "source target" lines.
void export_edgelist(const GraphView& graph, const File& out, Reporter& reporter);

// Nodes n0, n1 and so on, labelled with their terms, and edges labelled with their predicates.
void export_graphml(const GraphView& graph, const File& out, Reporter& reporter);

// One line of N-Triples, or of N-Quads if there is a graph.
inline void append_statement(std::string& out, std::string_view subject, std::string_view predicate,
                             std::string_view object, std::string_view graph = {}) {
  for (const std::string_view term : {subject, predicate, object, graph}) {
    if (term.empty()) break;
    out += term;
    out += ' ';
  }
  out += ".\n";
}

}  // namespace lodgraph
