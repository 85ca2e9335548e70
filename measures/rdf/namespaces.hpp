// Where a graph's IRIs live, and where it links to.
#pragma once

#include <string_view>
#include <vector>

#include "graph/graph_view.hpp"

namespace lodgraph {

// The IRIs for which `space_of` gives the same.
struct Namespace {
  std::string_view space;
  std::string_view name;  // the longest namespace that they share
  std::uint64_t vertices = 0;
  std::uint64_t subjects = 0;
};

// In the order of their spaces' text. The names point into the graph.
std::vector<Namespace> count_namespaces(const GraphView& graph);

// The one with the most subjects; nothing if no subject is an IRI.
const Namespace* home_among(const std::vector<Namespace>& namespaces);

struct Linkset {
  std::string_view target;  // a namespace's name
  PredicateId predicate;
  std::uint64_t triples;
};

// A link is a triple, other than of rdf:type, whose object is an IRI on another site than its subject and than
// the home namespace. The largest first.
std::vector<Linkset> find_linksets(const GraphView& graph, const std::vector<Namespace>& namespaces);

}  // namespace lodgraph
