#pragma once

#include "measures/engine.hpp"

namespace lodgraph {

struct PseudoDiameter {
  std::uint64_t length = 0;
  VertexId source = 0;
  VertexId target = 0;
  std::uint64_t component_size = 0;  // of the part of the graph that was searched
};

// The study's lower bound on the directed diameter, as graph-tool finds it: in the largest strong component, or
// in the whole graph if that has one vertex, move from the lowest id to the farthest vertex while the distance
// grows.
PseudoDiameter find_pseudo_diameter(Engine& engine, std::uint64_t vertex_count);

}  // namespace lodgraph
