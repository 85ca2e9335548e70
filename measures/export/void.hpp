#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "graph/graph_view.hpp"
#include "runtime/reporter.hpp"

namespace lodgraph {

constexpr std::string_view void_signature = "# A VoID description, written by lodgraph.\n";

// What the graph itself does not say, in Turtle. It may use the prefixes void, dcterms and foaf.
struct VoidHeader {
  std::string dataset;
  std::vector<std::pair<std::string, std::string>> properties;  // predicate and object
};

// The totals, vocabularies, class and property partitions, and linksets, in the Vocabulary of Interlinked
// Datasets.
void export_void(const GraphView& graph, const VoidHeader& header, const File& out, Reporter& reporter);

}  // namespace lodgraph
