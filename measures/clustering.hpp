// How the neighbours of a vertex relate to it and to one another, in the simple graph.
#pragma once

#include <optional>
#include <span>

#include "graph/adjacency.hpp"

namespace lodgraph {

struct Clustering {
  std::uint64_t triangles = 0;
  std::optional<double> global;  // nothing if no vertex has two neighbours
  double local = 0;
};

// `triangles` has those of each vertex.
Clustering summarise_clustering(const Adjacency& simple, std::span<const std::uint64_t> triangles);

// Pearson's correlation of the degrees at the two ends of an edge (Newman, "Assortative mixing in networks").
// Nothing if all those degrees are equal.
std::optional<double> degree_assortativity(const Adjacency& simple);

}  // namespace lodgraph
