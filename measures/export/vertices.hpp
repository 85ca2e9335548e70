#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "graph/graph_view.hpp"
#include "runtime/reporter.hpp"

namespace lodgraph {

constexpr std::array<std::string_view, 5> vertex_measures{"pagerank", "degree", "in_degree", "out_degree",
                                                          "core"};

struct VertexOrder {
  std::string by;  // one of `vertex_measures`, the highest first; empty for the order of the ids
  std::uint64_t top = UINT64_MAX;
};

// CSV: each vertex's id, term, degrees, PageRank, weak component (by its lowest id) and core number.
void export_vertices(const GraphView& graph, const VertexOrder& order, const File& out, Reporter& reporter);

}  // namespace lodgraph
