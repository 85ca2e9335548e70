// The edges that leave or reach some vertices, once for each document that has them. Those that leave come
// first, and each part is in the order of its terms.
#pragma once

#include "query/web/web_graph.hpp"

namespace lodgraph::query {

// A triple and its document, which may be `unbound`.
using SourcedEdge = std::array<TermId, 4>;

std::vector<SourcedEdge> edges_on_web(const WebGraph& web, const Terms& terms,
                                      const std::vector<TermId>& vertices);
// A prepared graph does not know its documents.
std::vector<SourcedEdge> edges_in_graph(const TripleSource& graph, const Terms& terms,
                                        const std::vector<TermId>& vertices);
// It reads the whole file, whose graphs are the documents.
std::vector<SourcedEdge> edges_in_quads(const fs::path& path, Terms& terms,
                                        const std::vector<TermId>& vertices);

}  // namespace lodgraph::query
