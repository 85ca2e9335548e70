// A union-find that all threads share.
//
// A root is only ever hung under a lower one, so no cycle can form and each tree ends up under its lowest
// vertex, whatever the order.
#pragma once

#include <algorithm>
#include <atomic>

#include "graph/adjacency.hpp"

namespace lodgraph {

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

}  // namespace lodgraph
