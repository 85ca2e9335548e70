#include "measures/rdf/roles.hpp"

#include <algorithm>

#include "graph/term.hpp"
#include "runtime/tally.hpp"

namespace lodgraph {

RoleCounts count_roles(const GraphView& graph, const PredicateCensus& census) {
  HashMap<std::string_view, bool> predicates;
  predicates.reserve(2 * census.subjects.by_predicate.size());  // sparse, since nearly every search fails
  graph.predicate_terms().for_each(0, graph.predicate_terms().size(),
                                   [&](std::uint64_t id, std::string_view term) {
                                     if (census.subjects.by_predicate[id].triples != 0)
                                       predicates.emplace(term, true);
                                   });

  const TermList& terms = graph.vertex_terms();
  const Adjacency& edges = graph.adjacency();
  VertexSet also_predicates(terms.size());
  const auto count_range = [&](std::uint64_t begin, std::uint64_t end) {
    RoleCounts part;
    terms.for_each(begin, end, [&](std::uint64_t vertex, std::string_view term) {
      part.literals += is_literal(term) ? 1 : 0;
      part.blank_nodes += is_blank_node(term) ? 1 : 0;
      if (!is_iri(term)) return;
      const std::uint64_t as_subject = edges.degree(vertex) != 0 ? 1 : 0;
      part.iri_subjects += as_subject;
      if (!predicates.contains(term)) return;
      part.predicate_subjects += as_subject;
      also_predicates.insert_atomically(vertex);
    });
    return part;
  };
  RoleCounts total;
  for (const RoleCounts& part : map_ranges(terms.size(), count_range)) {
    total.literals += part.literals;
    total.blank_nodes += part.blank_nodes;
    total.iri_subjects += part.iri_subjects;
    total.predicate_subjects += part.predicate_subjects;
  }
  total.predicate_objects = targets_among(edges, also_predicates).size();
  return total;
}

}  // namespace lodgraph
