#include "graph/graph_view.hpp"

#include <vector>

#include "graph/term.hpp"
#include "graph/vocabulary.hpp"

namespace lodgraph {

std::string describe(const ViewFilter& filter) {
  std::string text = filter.without_literals ? "without literals" : "";
  for (const std::string& predicate : filter.without_predicates)
    text.append(text.empty() ? "without " : " and ")
        .append(predicate == rdf_type_term ? "rdf:type" : predicate);
  return text;
}

void note_unused_filter(const PreparedGraph& graph, const ViewFilter& filter, Reporter& reporter) {
  for (const std::string& term : filter.without_predicates) {
    if (!graph.predicate_terms().find(term)) reporter.note("no triple has the predicate " + term);
  }
}

GraphView::GraphView(const PreparedGraph& graph, const ViewFilter& filter)
    : graph_(graph), adjacency_(graph.adjacency()) {
  if (filter.without_literals || !filter.without_predicates.empty()) narrow(filter);
}

void GraphView::narrow(const ViewFilter& filter) {
  const Adjacency whole = adjacency_;
  const PackedColumn predicate_of = edge_predicates();
  const VertexSet dropped_targets = filter.without_literals ? literals() : VertexSet(whole.vertex_count);
  std::vector<bool> is_dropped(predicate_terms().size());
  for (const std::string& term : filter.without_predicates) {
    if (const auto predicate = predicate_terms().find(term)) is_dropped[*predicate] = true;
  }
  const auto for_each_kept = [&, whole](std::uint64_t source, auto visit) {
    for (std::uint64_t edge = whole.offsets[source], end = whole.offsets[source + 1]; edge < end; ++edge) {
      const auto predicate = static_cast<PredicateId>(predicate_of[edge]);
      if (!is_dropped[predicate] && !dropped_targets.contains(whole.targets[edge]))
        visit(predicate, whole.targets[edge]);
    }
  };

  VertexSet mentioned(whole.vertex_count);
  parallel_vertices(whole, [&](std::uint64_t begin, std::uint64_t end) {
    for (std::uint64_t source = begin; source < end; ++source) {
      for_each_kept(source, [&](PredicateId /*predicate*/, VertexId target) {
        mentioned.insert_atomically(source);
        mentioned.insert_atomically(target);
      });
    }
  });
  LargeArray<VertexId> vertices = mentioned.members();
  const LargeArray<VertexId> new_ids = places_in(vertices, whole.vertex_count);
  OwnedAdjacency targets = collect_adjacency(vertices.size(), [&](std::uint64_t id, auto add) {
    for_each_kept(vertices[id], [&](PredicateId /*predicate*/, VertexId target) { add(new_ids[target]); });
  });
  const OwnedAdjacency& predicates =
      kept_predicates_.emplace(collect_adjacency(vertices.size(), [&](std::uint64_t id, auto add) {
        for_each_kept(vertices[id], [&](PredicateId predicate, VertexId /*target*/) { add(predicate); });
      }));

  const Subgraph& kept = kept_.emplace(Subgraph{std::move(vertices), std::move(targets)});
  adjacency_ = kept.adjacency.view();
  edge_predicates_ = predicates.view().targets_as_column();
  if (vertex_terms_) vertex_terms_ = vertex_terms_->only(kept.vertices);
}

PackedColumn GraphView::edge_predicates() const {
  return edge_predicates_ ? *edge_predicates_ : edge_predicates_.emplace(graph_.edge_predicates());
}

const TermList& GraphView::vertex_terms() const {
  if (vertex_terms_) return *vertex_terms_;
  const TermList all = graph_.vertex_terms();
  return vertex_terms_.emplace(kept_ ? all.only(kept_->vertices) : all);
}

const TermList& GraphView::predicate_terms() const {
  return predicate_terms_ ? *predicate_terms_ : predicate_terms_.emplace(graph_.predicate_terms());
}

std::string_view GraphView::vertex_term(VertexId vertex) const {
  if (vertex_terms_) return (*vertex_terms_)[vertex];
  return graph_.vertex_term(kept_ ? kept_->vertices[vertex] : vertex);
}

VertexSet GraphView::literals() const { return vertices_where(is_literal); }

VertexSet GraphView::vertices_where(bool (*holds_of_term)(std::string_view)) const {
  const TermList& terms = vertex_terms();
  VertexSet set(terms.size());
  static_assert(default_grain % 64 == 0, "no two threads may share a word of the set");
  parallel_ranges(terms.size(), [&](std::uint64_t begin, std::uint64_t end) {
    terms.for_each(begin, end, [&](std::uint64_t vertex, std::string_view term) {
      if (holds_of_term(term)) set.insert(vertex);
    });
  });
  return set;
}

}  // namespace lodgraph
