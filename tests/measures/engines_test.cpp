#include <doctest/doctest.h>

#include <cmath>

#include "measures/analysis.hpp"
#include "measures/ranking.hpp"
#include "measures/registry.hpp"
#include "runtime/text.hpp"
#include "tests/chance.hpp"

namespace lodgraph {
namespace {

using Skipped = std::initializer_list<std::string_view>;

std::vector<Value> all_values(const TestGraph& graph, EngineKind engine, unsigned threads, Skipped skipped) {
  set_thread_count(threads);
  Reporter silent;
  Analysis analysis(graph.view(), engine, silent);
  std::vector<Value> values;
  for (const Measure& measure : all_measures())
    values.push_back(is_one_of(measure.feature, skipped) ? Value() : measure.compute(analysis));
  return values;
}

bool same_values(const auto& ours, const auto& reference) { return std::ranges::equal(ours, reference); }

void check_each_vertex(const Adjacency& graph) {
  Reporter silent;
  const auto ours = make_openmp_engine(graph, silent);
  const auto reference = make_igraph_engine(graph);
  for (const Connection connection : {Connection::weak, Connection::strong})
    CHECK(same_values(ours->components(connection), reference->components(connection)));
  const OwnedAdjacency simple = ours->simple_graph();
  REQUIRE(edges_of(simple.view()) == edges_of(reference->simple_graph().view()));
  const auto simple_ours = make_simple_openmp_engine(simple.view());
  const auto simple_reference = make_simple_igraph_engine(simple.view());
  CHECK(same_values(simple_ours->triangles(), simple_reference->triangles()));
  CHECK(same_values(simple_ours->cores(), simple_reference->cores()));
  if (graph.vertex_count > 200 || simple.view().edge_count == 0) return;
  const VertexSet largest = summarise_components(ours->components(Connection::weak)).largest;
  const LargeArray<double> entries = simple_ours->eigenvector(largest).value();
  const double scale = largest_value(entries);
  CHECK(std::ranges::equal(
      entries, simple_reference->eigenvector(largest).value(),
      [=](double entry, double expected) { return std::abs(entry / scale - expected) < 1e-6; }));
}

double worst_rank_error(const Adjacency& graph) {
  Reporter silent;
  const LargeArray<double> ours = make_openmp_engine(graph, silent)->pagerank();
  const LargeArray<double> reference = make_igraph_engine(graph)->pagerank();
  double worst = 0;
  for (std::size_t vertex = 0; vertex < ours.size(); ++vertex)
    worst = std::max(worst, std::abs(ours[vertex] / reference[vertex] - 1));
  return worst;
}

void check_engines_agree(std::size_t vertices, const EdgeList& edges, Skipped skipped = {}) {
  const TestGraph graph(vertices, edges);
  const std::vector<Value> reference = all_values(graph, EngineKind::igraph, 1, skipped);
  const std::vector<Value> ours = all_values(graph, EngineKind::openmp, 1, skipped);
  for (std::size_t i = 0; i < ours.size(); ++i) {
    const std::string_view name = all_measures()[i].name;
    CAPTURE(name);
    if (name == "max_pagerank") {
      CHECK(std::abs(std::get<double>(ours[i]) / std::get<double>(reference[i]) - 1) < 2e-6);
    } else if (all_measures()[i].feature != "communities") {
      CHECK(ours[i] == reference[i]);
    }
  }
  CHECK(all_values(graph, EngineKind::openmp, 5, skipped) == ours);
  CHECK(worst_rank_error(graph.view().adjacency()) < 1e-5);
  check_each_vertex(graph.view().adjacency());
}

const Skipped slow_in_igraph{"communities", "distances", "eigenvector_centrality"};

EdgeList path_of(VertexId vertices) {
  EdgeList edges;
  for (VertexId vertex = 1; vertex < vertices; ++vertex) edges.emplace_back(vertex - 1, vertex);
  return edges;
}

}  // namespace

TEST_CASE("the engines agree on random multigraphs with loops") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Chance chance(seed);
    const std::size_t vertices = 1 + chance.below(seed % 50 == 0 ? 1500 : seed % 4 == 0 ? 200 : 25);
    check_engines_agree(vertices, random_edges(chance, vertices, 1 + chance.below(3 * vertices)));
  }
}

TEST_CASE("the engines agree on graphs large enough to be shared among threads") {
  Chance chance(7);
  for (const std::size_t edges : {90'000, 400'000})
    check_engines_agree(100'000, random_edges(chance, 100'000, edges), slow_in_igraph);
}

TEST_CASE("the engines agree on a single vertex, a star, a long path and a ring") {
  check_engines_agree(1, {{0, 0}});
  EdgeList outward;
  EdgeList inward;
  for (VertexId leaf = 1; leaf < 70'000; ++leaf) {
    outward.emplace_back(0, leaf);
    inward.emplace_back(leaf, 0);
  }
  check_engines_agree(70'000, outward, slow_in_igraph);
  check_engines_agree(70'000, inward, slow_in_igraph);
  EdgeList path = path_of(100'000);
  check_engines_agree(100'000, path, slow_in_igraph);
  path.emplace_back(99'999, 0);
  check_engines_agree(100'000, path, slow_in_igraph);
}

TEST_CASE("an eigenvector that takes more steps than are kept is igraph's") {
  check_each_vertex(adjacency_of(151, path_of(151)).view());
}

TEST_CASE("the largest strong component is found where the best-connected vertex is in a smaller one") {
  // Two rings of 4 behind a pair whose edges are tripled.
  const EdgeList edges{{8, 9}, {8, 9}, {8, 9}, {9, 8}, {9, 8}, {9, 8}, {9, 4}, {4, 5},
                       {5, 6}, {6, 7}, {7, 4}, {7, 0}, {0, 1}, {1, 2}, {2, 3}, {3, 0}};
  const OwnedAdjacency graph = adjacency_of(10, edges);
  Reporter silent;
  const VertexSet largest = make_openmp_engine(graph.view(), silent)->largest_strong_component();
  CHECK(largest.size() == 4);
  CHECK(largest.lowest() == 0);
}

}  // namespace lodgraph
