#include "measures/registry.hpp"

#include <doctest/doctest.h>

#include "measures/analysis.hpp"
#include "measures/degree.hpp"
#include "measures/features.hpp"
#include "runtime/error.hpp"
#include "tests/chance.hpp"

namespace lodgraph {
namespace {

Value measured(std::string_view measure, std::size_t vertices, const EdgeList& edges) {
  const TestGraph graph(vertices, edges);
  Reporter silent;
  Analysis analysis(graph.view(), EngineKind::openmp, silent);
  return measure_named(measure).compute(analysis);
}

}  // namespace

TEST_CASE("what a graph leaves undefined is null") {
  for (const char* measure :
       {"max_degree_centrality", "mean_in_degree_centrality", "centralization_degree",
        "powerlaw_exponent_degree", "powerlaw_exponent_in_degree_dmin", "global_clustering", "assortativity",
        "mean_distance", "max_eigenvector_vertex", "modularity", "discrete_exponent_degree"}) {
    CHECK(measured(measure, 1, {{0, 0}}) == Value());
  }
  CHECK(measured("centralization_degree", 2, {{0, 1}}) == Value());
  CHECK(measured("pseudo_diameter", 1, {{0, 0}}) == count_value(0));
}

TEST_CASE("parallel edges and loops count as the definitions say") {
  const EdgeList edges{{0, 1}, {0, 1}, {1, 0}, {2, 2}, {1, 2}};
  CHECK(measured("reciprocity", 3, edges) == Value(0.8));
  CHECK(measured("m_unique", 3, edges) == count_value(4));
  CHECK(measured("max_degree", 3, edges) == count_value(4));
  CHECK(measured("max_in_degree_vertex", 3, edges) == Value("<v:1>"));
  CHECK(measured("centralization_degree", 3, edges) == Value(0.5));
}

TEST_CASE("degree measures are exact past 2^32 edges") {
  const DegreeSummary star{{{0, 3'999'999'999}, {20'000'000'000, 1}}, 0};
  CHECK(gini_coefficient(star) == doctest::Approx(1 - 1 / 4e9).epsilon(1e-14));
  CHECK(degree_variance(star) == doctest::Approx(1e11 - 25).epsilon(1e-14));
  CHECK(h_index({{{5'000'000'000, 4'000'000'000}}, 0}) == 4'000'000'000);
}

TEST_CASE("features are chosen and skipped by name") {
  const Selection selection = select_features({"Fill", "h-index", "plots"}, {"h_index"});
  REQUIRE(selection.measures.size() == 4);
  CHECK(selection.measures.back()->name == "fill_overall");
  CHECK(selection.plots);
  CHECK(select_features({"undirected_diameter"}, {}).measures.size() == 3);
  CHECK(select_features({"all"}, {"rdf", "mean_distance"}).measures.size() == all_measures().size() - 35);
  CHECK_THROWS_WITH_AS(select_features({"corness"}, {}),
                       "there is no feature 'corness'; did you mean 'coreness'?", UsageError);
}

}  // namespace lodgraph
