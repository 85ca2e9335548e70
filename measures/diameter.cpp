#include "measures/diameter.hpp"

#include <algorithm>
#include <utility>

namespace lodgraph {
namespace {

// The lowest degree, then the highest id.
VertexId most_remote(Engine& engine, const std::vector<VertexId>& candidates, const VertexSet& component) {
  std::pair<std::uint64_t, VertexId> best{UINT64_MAX, 0};
  for (const VertexId vertex : candidates)
    best = std::min(best, {engine.degree_within(vertex, component), ~vertex});
  return ~best.second;
}

}  // namespace

PseudoDiameter find_pseudo_diameter(Engine& engine, std::uint64_t vertex_count) {
  VertexSet component = engine.largest_strong_component();
  if (component.size() == 1) component = VertexSet::all(vertex_count);
  const auto start = static_cast<VertexId>(component.lowest());
  PseudoDiameter diameter{0, start, start, component.size()};
  while (true) {
    const Farthest farthest = engine.farthest_from(diameter.target, component);
    if (farthest.distance <= diameter.length) return diameter;
    diameter.length = farthest.distance;
    diameter.source = std::exchange(diameter.target, most_remote(engine, farthest.vertices, component));
  }
}

}  // namespace lodgraph
