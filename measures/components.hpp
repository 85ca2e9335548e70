#pragma once

#include <span>
#include <vector>

#include "graph/vertex_set.hpp"

namespace lodgraph {

struct SizeCount {
  std::uint64_t size;
  std::uint64_t components;
};

struct Components {
  std::uint64_t count = 0;
  std::vector<SizeCount> sizes;  // ascending
  VertexSet largest;             // on a tie, the one with the lowest vertex
};

// `lowest` has the lowest vertex of each vertex's component.
Components summarise_components(std::span<const VertexId> lowest);

std::uint64_t count_loops(const Adjacency& graph);

}  // namespace lodgraph
