// The further measures of the graph's shape.
#include "measures/analysis.hpp"
#include "measures/families.hpp"
#include "measures/ranking.hpp"

namespace lodgraph {
namespace {

// clang-format off
template <Connection C> Value component_count(Analysis& a) { return count_value(a.components(C).count); }
template <Connection C> Value largest_size(Analysis& a) { return count_value(a.components(C).sizes.back().size); }
template <Direction D> Value discrete_exponent(Analysis& a) { return field_of(a.discrete_power_law(D), &PowerLaw::exponent); }
template <Direction D> Value discrete_dmin(Analysis& a) { return field_of(a.discrete_power_law(D), &PowerLaw::min_degree); }
template <auto Field> Value typical(Analysis& a) { return field_of(a.distances(), Field); }
// clang-format on

Value exact_diameter(Analysis& a) {
  return a.diameter().lower == a.diameter().upper ? count_value(a.diameter().lower) : Value();
}

Value max_eigenvector_vertex(Analysis& a) {
  const std::optional<VertexId> vertex = a.most_central_vertex();
  return vertex ? a.term(*vertex) : Value();
}

// clang-format off
constexpr auto topology_rows = std::to_array<Measure>({
  {"components", "weak_components", "the parts that no edge joins, whatever its direction", component_count<Connection::weak>},
  {"components", "largest_weak_component", "the vertices of the largest weak component", largest_size<Connection::weak>},
  {"components", "strong_components", "the parts in which each vertex leads to every other", component_count<Connection::strong>},
  {"components", "largest_strong_component", "the vertices of the largest strong component", largest_size<Connection::strong>},
  {"components", "self_loops", "the edges from a vertex to itself",
   [](Analysis& a) { return count_value(count_loops(a.graph().adjacency())); }},

  {"global_clustering", "triangles", "the triangles of the simple graph",
   [](Analysis& a) { return count_value(a.clustering().triangles); }},
  {"global_clustering", "global_clustering", "the share of paths of two edges that a third closes",
   [](Analysis& a) { return or_null(a.clustering().global); }},
  {"local_clustering", "local_clustering", "the mean share of a vertex's pairs of neighbours that are joined; 0 below degree 2",
   [](Analysis& a) -> Value { return a.clustering().local; }},

  {"coreness", "max_core", "the largest k for which some part of the simple graph has no degree below k",
   [](Analysis& a) { return count_value(largest_value(a.simple_engine().cores())); }},

  {"assortativity", "assortativity", "the correlation of the degrees at the two ends of an edge of the simple graph",
   [](Analysis& a) { return or_null(degree_assortativity(a.simple_graph())); }},

  {"distances", "undirected_diameter", "the greatest distance in the largest weak component, exactly", exact_diameter},
  {"distances", "undirected_diameter_lower", "a lower bound on it, which stands where too many searches would be needed",
   [](Analysis& a) { return count_value(a.diameter().lower); }},
  {"distances", "undirected_diameter_upper", "an upper bound on it",
   [](Analysis& a) { return count_value(a.diameter().upper); }},
  {"distances", "mean_distance", "the mean distance in the largest weak component, estimated", typical<&TypicalDistances::mean>},
  {"distances", "mean_distance_error", "its margin at 95% confidence; 0 if it is exact", typical<&TypicalDistances::mean_error>},
  {"distances", "effective_diameter", "the distance that 90% of that component's pairs are within, estimated", typical<&TypicalDistances::effective_diameter>},
  {"distances", "effective_diameter_error", "its margin at 95% confidence", typical<&TypicalDistances::effective_diameter_error>},

  {"eigenvector_centrality", "max_eigenvector_vertex",
   "the vertex of the highest eigenvector centrality in the largest component of the simple graph", max_eigenvector_vertex},

  {"communities", "communities", "the communities that Leiden finds in the simple graph without literals",
   [](Analysis& a) { return count_value(a.communities().count); }, 2},
  {"communities", "modularity", "the share of edges inside those communities, less what chance would give",
   [](Analysis& a) { return or_null(a.communities().modularity); }, 2},

  {"powerlaw_discrete", "discrete_exponent_degree", "the exponent of the discrete power law that fits the degrees best", discrete_exponent<Direction::both>},
  {"powerlaw_discrete", "discrete_exponent_degree_dmin", "the degree from which it fits", discrete_dmin<Direction::both>},
  {"powerlaw_discrete", "discrete_exponent_in_degree", "the same exponent for the in-degrees", discrete_exponent<Direction::in>},
  {"powerlaw_discrete", "discrete_exponent_in_degree_dmin", "the in-degree from which it fits", discrete_dmin<Direction::in>},
});
// clang-format on

}  // namespace

std::span<const Measure> topology_measures() { return topology_rows; }

}  // namespace lodgraph
