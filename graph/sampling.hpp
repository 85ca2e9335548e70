// Samples of a graph's edges. docs/sample.md describes the methods.
#pragma once

#include <memory>

#include "graph/graph_view.hpp"

namespace lodgraph {

enum class SamplingMethod { edges, vertices, walk, forest_fire, subjects };

// By their places in the adjacency.
using EdgeSet = VertexSet;

class Sampler {
 public:
  virtual ~Sampler() = default;
  // The fraction must not fall from call to call, and each sample holds those before it.
  virtual const EdgeSet& grow_to(double fraction) = 0;
};

// The same seed gives the same samples. The graph has an edge.
std::unique_ptr<Sampler> make_sampler(const GraphView& graph, SamplingMethod method, std::uint64_t seed);

}  // namespace lodgraph
