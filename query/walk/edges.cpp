#include "query/walk/edges.hpp"

#include <tsl/robin_set.h>

#include "prepare/rdf/reader.hpp"
#include "query/walk/sort_by_key.hpp"

namespace lodgraph::query {
namespace {

using VertexIds = tsl::robin_set<TermId, KeyHash>;

std::vector<SourcedEdge> in_printed_order(std::vector<SourcedEdge> edges, const Terms& terms,
                                          const std::vector<TermId>& vertices) {
  const VertexIds own(vertices.begin(), vertices.end());
  sort_by_key(edges, [&](const SourcedEdge& edge) {
    return std::tuple(!own.contains(edge[0]), terms[edge[0]], terms[edge[1]], terms[edge[2]],
                      edge[3] == unbound ? "" : terms[edge[3]]);
  });
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  return edges;
}

}  // namespace

std::vector<SourcedEdge> edges_on_web(const WebGraph& web, const Terms& terms,
                                      const std::vector<TermId>& vertices) {
  const VertexIds own(vertices.begin(), vertices.end());
  std::vector<SourcedEdge> edges;
  for (const WebGraph::Document& document : web.documents()) {
    for (const auto& [subject, predicate, object] : document.triples) {
      if (own.contains(subject) || own.contains(object))
        edges.push_back({subject, predicate, object, document.name});
    }
  }
  return in_printed_order(std::move(edges), terms, vertices);
}

std::vector<SourcedEdge> edges_in_graph(const TripleSource& graph, const Terms& terms,
                                        const std::vector<TermId>& vertices) {
  std::vector<SourcedEdge> edges;
  const auto add = [&](const Triple& edge) {
    return edges.push_back({edge[0], edge[1], edge[2], unbound}), true;
  };
  for (const TermId vertex : vertices) {
    graph.match({vertex, unbound, unbound}, add);
    graph.match({unbound, unbound, vertex}, add);
  }
  return in_printed_order(std::move(edges), terms, vertices);
}

std::vector<SourcedEdge> edges_in_quads(const fs::path& path, Terms& terms,
                                        const std::vector<TermId>& vertices) {
  tsl::robin_set<std::string_view, KeyHash> own;
  for (const TermId vertex : vertices) own.insert(terms[vertex]);
  ReadRequest request;
  request.sources = {{path, {}}};
  Reporter silent;
  StatementReader reader(request, true, silent, {});
  std::vector<SourcedEdge> edges;
  std::mutex mutex;
  const auto search = [&](std::size_t slot) {
    const StatementBatch& batch = reader.batch(slot);
    for (std::size_t i = 0; i < batch.statements.size(); ++i) {
      const auto [subject, predicate, object] = batch.statements[i];
      if (!own.contains(batch.nodes[subject]) && !own.contains(batch.nodes[object])) continue;
      const std::scoped_lock lock(mutex);
      edges.push_back({terms.id_of(batch.nodes[subject]), terms.id_of(batch.predicates[predicate]),
                       terms.id_of(batch.nodes[object]),
                       batch.graphs[i].empty() ? unbound : terms.id_of(batch.graphs[i])});
    }
  };
  reader.read({parallel_stage(search)}, {});
  return in_printed_order(std::move(edges), terms, vertices);
}

}  // namespace lodgraph::query
