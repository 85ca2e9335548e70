// Weak components by a union-find, in about O(n + m). Nearly every edge finds both ends under one root already,
// and writes nothing.
#include "measures/kernels/forest.hpp"
#include "measures/kernels/kernels.hpp"
#include "runtime/prefetch.hpp"

namespace lodgraph {

LargeArray<VertexId> find_weak_components(const Adjacency& graph) {
  LargeArray<VertexId> parents = every_vertex(graph.vertex_count);
  const Forest forest(parents.data());
  parallel_vertices(graph, [graph, forest, parent = parents.data()](std::uint64_t begin, std::uint64_t end) {
    constexpr std::uint64_t ahead = 32;
    for (std::uint64_t source = begin; source < end; ++source) {
      auto root = static_cast<VertexId>(source);
      for (std::uint64_t edge = graph.offsets[source]; edge < graph.offsets[source + 1]; ++edge) {
        prefetch(parent + graph.targets[std::min(edge + ahead, graph.edge_count - 1)]);
        root = forest.unite(root, graph.targets[edge]);
      }
    }
  });
  // Not in place: another thread's halving could replace a root that has just been written.
  return tabulate(graph.vertex_count,
                  [forest](std::uint64_t vertex) { return forest.root_of(static_cast<VertexId>(vertex)); });
}

}  // namespace lodgraph
