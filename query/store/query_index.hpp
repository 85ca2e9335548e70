// What a prepared graph lacks for matching any pattern. docs/file-format.md describes the file.
#pragma once

#include <span>

#include "graph/prepared_graph.hpp"

namespace lodgraph::query {

struct PredicateFacts {
  std::uint64_t id;  // as a term: its vertex if it has one, and otherwise n and its number
  std::uint64_t triples;
  std::uint64_t subjects;
  std::uint64_t first_object;  // in the list of the objects by predicate
  double crowding;             // the mean, over its triples, of how many of them have that object
};

// The sections, under the names that they have in a prepared graph.
namespace index_section {
constexpr Section term_table = Section::vertex_terms;
constexpr Section predicates = Section::predicate_terms;  // PredicateFacts, and one more to end the last list
constexpr Section objects = Section::predicate_index;
constexpr Section offsets = Section::edge_offsets;
constexpr Section sources = Section::edge_targets;
constexpr Section labels = Section::edge_predicates;
constexpr Section origin = Section::provenance;
}  // namespace index_section

// What the section `origin` holds if the index is of this graph and in today's format.
std::string index_origin(const PreparedGraph& graph);

// Where the search for a term starts in a table of so many cells. A cell has a vertex plus one, or 0.
std::uint64_t home_cell(std::string_view term, std::uint64_t cells);

void write_query_index(const PreparedGraph& graph, const File& out);

}  // namespace lodgraph::query
