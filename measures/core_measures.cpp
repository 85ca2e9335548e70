// The measures of the study of 2017, under lodcc's names.
#include <cmath>

#include "measures/analysis.hpp"
#include "measures/degree.hpp"
#include "measures/families.hpp"

namespace lodgraph {
namespace {

constexpr Direction inward = Direction::in;
constexpr Direction outward = Direction::out;
constexpr Direction either = Direction::both;

double mean_of(const Analysis& a, Direction direction) { return (direction == either ? 2 : 1) * a.m() / a.n(); }

// clang-format off
template <Direction D> Value max_degree(Analysis& a) { return count_value(a.degrees(D).max()); }
template <Direction D> Value max_degree_vertex(Analysis& a) { return a.term(a.degrees(D).max_vertex); }
template <Direction D> Value max_centrality(Analysis& a) { return ratio(real(a.degrees(D).max()), a.n() - 1); }
template <Direction D> Value mean_centrality(Analysis& a) { return ratio(mean_of(a, D), a.n() - 1); }
template <Direction D> Value variance(Analysis& a) { return degree_variance(a.degrees(D)); }
template <Direction D> Value deviation(Analysis& a) { return std::sqrt(degree_variance(a.degrees(D))); }
template <Direction D> Value variation(Analysis& a) { return 100 * std::get<double>(deviation<D>(a)) / mean_of(a, D); }
template <Direction D> Value h_index_of(Analysis& a) { return count_value(h_index(a.degrees(D))); }
template <Direction D> Value gini(Analysis& a) { return gini_coefficient(a.degrees(D)); }
template <Direction D> Value exponent(Analysis& a) { return field_of(a.power_law(D), &PowerLaw::exponent); }
template <Direction D> Value exponent_dmin(Analysis& a) { return field_of(a.power_law(D), &PowerLaw::min_degree); }
// clang-format on

// The degrees over distinct pairs sum to twice their number.
Value centralization(Analysis& a) {
  return ratio(a.n() * real(a.pairs().max_degree) - 2 * real(a.pairs().distinct), (a.n() - 1) * (a.n() - 2));
}

// clang-format off
constexpr auto core_rows = std::to_array<Measure>({
  {"", "n", "vertices: the distinct subjects and objects, literals included",
   [](Analysis& a) { return count_value(a.vertex_count()); }},
  {"", "m", "edges: the distinct triples",
   [](Analysis& a) { return count_value(a.edge_count()); }},

  {"degree", "mean_degree", "2m / n",
   [](Analysis& a) -> Value { return mean_of(a, either); }},
  {"degree", "max_degree", "the highest degree, in plus out", max_degree<either>},
  {"degree", "max_degree_vertex", "the first vertex that has it", max_degree_vertex<either>},
  {"degree", "max_in_degree", "the highest in-degree", max_degree<inward>},
  {"degree", "max_in_degree_vertex", "the first vertex that has it", max_degree_vertex<inward>},
  {"degree", "max_out_degree", "the highest out-degree", max_degree<outward>},
  {"degree", "max_out_degree_vertex", "the first vertex that has it", max_degree_vertex<outward>},
  {"degree", "max_degree_centrality", "the highest degree over n - 1", max_centrality<either>},
  {"degree", "max_in_degree_centrality", "the highest in-degree over n - 1", max_centrality<inward>},
  {"degree", "max_out_degree_centrality", "the highest out-degree over n - 1", max_centrality<outward>},
  {"degree", "mean_degree_centrality", "the mean degree over n - 1", mean_centrality<either>},
  {"degree", "mean_in_degree_centrality", "the mean in-degree over n - 1", mean_centrality<inward>},
  {"degree", "mean_out_degree_centrality", "the mean out-degree over n - 1", mean_centrality<outward>},
  {"degree", "var_in_degree", "the variance of the in-degree, dividing by n", variance<inward>},
  {"degree", "var_out_degree", "the variance of the out-degree, dividing by n", variance<outward>},
  {"degree", "stddev_in_degree", "the standard deviation of the in-degree", deviation<inward>},
  {"degree", "stddev_out_degree", "the standard deviation of the out-degree", deviation<outward>},
  {"degree", "coefficient_variation_in_degree", "the in-degree's deviation over its mean, in percent", variation<inward>},
  {"degree", "coefficient_variation_out_degree", "the out-degree's deviation over its mean, in percent", variation<outward>},

  {"parallel_edges", "m_unique", "the ordered pairs of vertices that have an edge",
   [](Analysis& a) { return count_value(a.pairs().distinct); }},
  {"parallel_edges", "parallel_edges", "m - m_unique",
   [](Analysis& a) { return count_value(a.edge_count() - a.pairs().distinct); }},

  {"fill", "fill", "m_unique / n^2",
   [](Analysis& a) { return ratio(real(a.pairs().distinct), a.n() * a.n()); }},
  {"fill", "fill_overall", "m / n^2",
   [](Analysis& a) { return ratio(a.m(), a.n() * a.n()); }},

  {"h_index", "h_index_d", "the largest h such that h vertices have an in-degree of at least h", h_index_of<inward>},
  {"h_index", "h_index_u", "the largest h such that h vertices have a degree of at least h", h_index_of<either>},

  {"reciprocity", "reciprocity", "the share of edges whose reverse pair exists; a loop is its own reverse",
   [](Analysis& a) { return ratio(real(a.pairs().reciprocated), a.m()); }},

  {"centralization", "centralization_degree",
   "sum(max - degree) / ((n - 1)(n - 2)), with parallel edges counted once", centralization},

  {"gini", "gini_coefficient", "how unequal the degrees are, from 0 to 1", gini<either>},
  {"gini", "gini_coefficient_in_degree", "the same for the in-degrees", gini<inward>},
  {"gini", "gini_coefficient_out_degree", "the same for the out-degrees", gini<outward>},

  {"pagerank", "max_pagerank", "the highest PageRank, with damping 0.85",
   [](Analysis& a) -> Value { return a.pagerank().max; }},
  {"pagerank", "max_pagerank_vertex", "the first vertex that has it",
   [](Analysis& a) { return a.term(a.pagerank().max_vertex); }},

  {"powerlaw", "powerlaw_exponent_degree", "the exponent of the power law that fits the degrees best", exponent<either>},
  {"powerlaw", "powerlaw_exponent_degree_dmin", "the degree from which it fits", exponent_dmin<either>},
  {"powerlaw", "powerlaw_exponent_in_degree", "the same exponent for the in-degrees", exponent<inward>},
  {"powerlaw", "powerlaw_exponent_in_degree_dmin", "the in-degree from which it fits", exponent_dmin<inward>},

  {"diameter", "pseudo_diameter", "a lower bound on the directed diameter of the largest strong component",
   [](Analysis& a) { return count_value(a.pseudo_diameter().length); }},
  {"diameter", "pseudo_diameter_src_vertex", "where that path starts",
   [](Analysis& a) { return a.term(a.pseudo_diameter().source); }},
  {"diameter", "pseudo_diameter_trg_vertex", "where it ends",
   [](Analysis& a) { return a.term(a.pseudo_diameter().target); }},
  {"diameter", "pseudo_diameter_component_size", "the vertices of that component; n if no cycle has two vertices",
   [](Analysis& a) { return count_value(a.pseudo_diameter().component_size); }},
});
// clang-format on

}  // namespace

std::span<const Measure> core_measures() { return core_rows; }

}  // namespace lodgraph
