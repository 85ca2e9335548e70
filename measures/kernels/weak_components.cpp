// Weak components by a union-find, in about O(n + m). Nearly every edge finds both ends under one root already,
// and writes nothing.
#include "measures/kernels/forest.hpp"
#include "measures/kernels/kernels.hpp"

namespace lodgraph {

LargeArray<VertexId> find_weak_components(const Adjacency& graph) {
  LargeArray<VertexId> parents = every_vertex(graph.vertex_count);
  const Forest forest(parents.data());
  parallel_vertices(graph, [graph, forest](std::uint64_t begin, std::uint64_t end) {
    for (std::uint64_t source = begin; source < end; ++source) {
      auto root = static_cast<VertexId>(source);
      for (const VertexId target : graph.neighbours(source)) root = forest.unite(root, target);
    }
  });
  // Not in place: another thread's halving could replace a root that has just been written.
  return tabulate(graph.vertex_count,
                  [forest](std::uint64_t vertex) { return forest.root_of(static_cast<VertexId>(vertex)); });
}

}  // namespace lodgraph
