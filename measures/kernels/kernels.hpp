// The kernels of the `openmp` engine, one a file. None depends on the number of threads for its result.
//
// Most vertices of an RDF graph are literals and other sinks, or sources. The *inner* vertices are the rest:
// those with edges both in and out. Only they can lie on a cycle, and only their ranks need iterating.
#pragma once

#include "measures/engine.hpp"

namespace lodgraph {

struct TwoWayGraph {
  Adjacency out;
  Adjacency in;
};

PairCounts count_pairs(const TwoWayGraph& graph);

LargeArray<double> rank_vertices(const TwoWayGraph& graph, const VertexSet& inner, Reporter& reporter);

struct Search {
  VertexSet reached;
  Farthest farthest;
};
using OnLevel = std::function<void(std::span<const VertexId>)>;
// Along the edges out. `source` is in `within`. `on_level` is given the vertices at distance 1, 2 and so on.
Search breadth_first(const TwoWayGraph& graph, VertexId source, const VertexSet& within,
                     const OnLevel& on_level = {});

using OnComponent = std::function<void(std::span<const VertexId>)>;
// Of the subgraph of the set.
void for_each_strong_component(const Adjacency& graph, VertexSet set, const OnComponent& on_component);
VertexSet find_largest_strong_component(const TwoWayGraph& graph, const VertexSet& inner);
LargeArray<VertexId> find_strong_components(const TwoWayGraph& graph, const VertexSet& inner);
LargeArray<VertexId> find_weak_components(const Adjacency& graph);

// Each vertex as a component of its own.
inline LargeArray<VertexId> every_vertex(std::uint64_t vertex_count) {
  return tabulate(vertex_count, [](std::uint64_t vertex) { return static_cast<VertexId>(vertex); });
}

LargeArray<std::uint64_t> count_triangles(const Adjacency& simple);
LargeArray<std::uint32_t> find_cores(const Adjacency& simple);
void search_from_many(const Adjacency& simple, std::span<const VertexId> sources, const VertexSet& component,
                      const SimpleEngine::OnLevels& on_levels);
LargeArray<VertexId> find_communities(const Adjacency& simple);
std::optional<LargeArray<double>> find_eigenvector(const Adjacency& simple, const VertexSet& component);

}  // namespace lodgraph
