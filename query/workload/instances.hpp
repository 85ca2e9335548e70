// From a shape to real queries. The placeholders are matched as variables against random edges, and the query
// that a match gives is then evaluated in full to count its answers.
#pragma once

#include <string>
#include <vector>

#include "query/store/indexed_graph.hpp"
#include "query/workload/shapes.hpp"

namespace lodgraph::query {

struct InstanceRequest {
  std::size_t count = 1;
  std::uint64_t seed = 1;
  std::uint64_t most_answers = 100'000;
};

struct Instance {
  std::string text;
  std::uint64_t answers = 0;
};

struct Instances {
  std::vector<Instance> found;  // fewer than were asked for if a bounded search finds no more
  std::size_t too_large = 0;    // matches that were passed over
};

// The same for the same seed.
Instances find_instances(const IndexedGraph& graph, const Shape& shape, const InstanceRequest& request);

}  // namespace lodgraph::query
