// Weak components by a union-find that all threads share, in about O(n + m).
//
// A root is only ever hung under a lower one, so no cycle can form and each component ends up under its lowest
// vertex, whatever the order. Nearly every edge finds both ends under one root already, and writes nothing.
#include <atomic>
#include <numeric>

#include "measures/kernels/kernels.hpp"

namespace lodgraph {
namespace {

class Forest {
 public:
  explicit Forest(VertexId* parents) : parents_(parents) {}

  // Halves the path on its way.
  [[nodiscard]] VertexId root_of(VertexId vertex) const {
    while (true) {
      const VertexId parent = parent_of(vertex).load(std::memory_order_relaxed);
      const VertexId grandparent = parent_of(parent).load(std::memory_order_relaxed);
      if (parent == grandparent) return parent;
      parent_of(vertex).store(grandparent, std::memory_order_relaxed);
      vertex = grandparent;
    }
  }

  // Returns the common root.
  [[nodiscard]] VertexId unite(VertexId a, VertexId b) const {
    while (true) {
      a = root_of(a);
      b = root_of(b);
      VertexId higher = std::max(a, b);
      if (a == b || parent_of(higher).compare_exchange_weak(higher, std::min(a, b), std::memory_order_relaxed))
        return std::min(a, b);
    }
  }

 private:
  [[nodiscard]] std::atomic_ref<VertexId> parent_of(VertexId vertex) const {
    return std::atomic_ref(parents_[vertex]);
  }

  VertexId* parents_;
};

}  // namespace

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
