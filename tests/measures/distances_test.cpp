#include <doctest/doctest.h>

#include <cmath>
#include <map>

#include "measures/analysis.hpp"
#include "tests/chance.hpp"

namespace lodgraph {
namespace {

// The ordered pairs at each distance, by a search from every vertex of the largest component.
std::map<std::uint64_t, std::uint64_t> pairs_by_distance(Analysis& analysis) {
  const Adjacency& simple = analysis.simple_graph();
  std::map<std::uint64_t, std::uint64_t> pairs;
  for (const VertexId source : analysis.components(Connection::weak).largest.members()) {
    std::vector<std::uint64_t> distance(simple.vertex_count, UINT64_MAX);
    std::vector<VertexId> queue{source};
    distance[source] = 0;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const VertexId other : simple.neighbours(queue[next])) {
        if (distance[other] != UINT64_MAX) continue;
        ++pairs[distance[other] = distance[queue[next]] + 1];
        queue.push_back(other);
      }
    }
  }
  return pairs;
}

void check_distances(std::size_t vertices, const EdgeList& edges) {
  const TestGraph graph(vertices, edges);
  Reporter silent;
  Analysis analysis(graph.view(), EngineKind::openmp, silent);
  const std::map<std::uint64_t, std::uint64_t> pairs = pairs_by_distance(analysis);
  if (pairs.empty()) return;
  CHECK(analysis.diameter().lower == pairs.rbegin()->first);
  CHECK(analysis.diameter().upper == pairs.rbegin()->first);

  std::uint64_t count = 0;
  std::uint64_t sum = 0;
  for (const auto& [distance, of_distance] : pairs) {
    count += of_distance;
    sum += distance * of_distance;
  }
  auto percentile = pairs.begin();
  for (std::uint64_t within = percentile->second; 10 * within < 9 * count;) within += (++percentile)->second;
  const TypicalDistances found = analysis.distances().value_or(TypicalDistances());
  const bool is_sampled = analysis.components(Connection::weak).largest.size() > 4096;
  CHECK((found.mean_error > 0) == is_sampled);
  CHECK(std::abs(found.mean - static_cast<double>(sum) / static_cast<double>(count)) <=
        2 * found.mean_error + 1e-9);
  CHECK(found.effective_diameter == percentile->first);
}

// Observations that each take one value of each dimension, and sometimes a literal of their own.
EdgeList cube_of(Chance& chance, VertexId& vertices) {
  const std::size_t dimensions = 2 + chance.below(3);
  const std::size_t values = 1 + chance.below(6);
  EdgeList edges;
  vertices = static_cast<VertexId>(dimensions * values);
  for (std::size_t left = 20 + chance.below(200); left > 0; --left) {
    const VertexId observation = vertices++;
    for (std::size_t dimension = 0; dimension < dimensions; ++dimension)
      edges.emplace_back(observation, dimension * values + chance.below(values));
    if (chance.one_in(3)) edges.emplace_back(observation, vertices++);
  }
  return edges;
}

EdgeList ring_of(VertexId vertices) {
  EdgeList edges;
  for (VertexId vertex = 0; vertex < vertices; ++vertex) edges.emplace_back(vertex, (vertex + 1) % vertices);
  return edges;
}

}  // namespace

TEST_CASE("distances equal those of a search from every vertex") {
  set_thread_count(3);
  for (std::uint64_t seed = 0; seed < 90; ++seed) {
    CAPTURE(seed);
    Chance chance(seed);
    auto vertices = static_cast<VertexId>(3 + chance.below(300));
    EdgeList edges = seed % 3 == 0 ? cube_of(chance, vertices) : seed % 3 == 1 ? ring_of(vertices) : EdgeList();
    const std::size_t more = seed % 3 == 2 ? chance.below(4 * std::size_t{vertices}) : chance.below(3);
    for (const auto& edge : random_edges(chance, vertices, 1 + more)) edges.push_back(edge);
    check_distances(vertices, edges);
  }
}

TEST_CASE("sampled distances are within their error") {
  Chance chance(1);
  check_distances(4600, random_edges(chance, 4600, 12'000));
}

TEST_CASE("past the limit of searches the bounds still hold the diameter") {
  const TestGraph graph(5001, ring_of(5001));
  Reporter silent;
  Analysis analysis(graph.view(), EngineKind::openmp, silent);
  const DiameterBounds bounds =
      bound_diameter(analysis.simple_engine(), analysis.simple_graph(), VertexSet::all(5001), {40, 40}, silent);
  CHECK(bounds.lower == 2500);
  CHECK(bounds.upper > 2500);
}

TEST_CASE("the searches go on only while they could settle the diameter") {
  const TestGraph graph(1001, ring_of(1001));
  Reporter silent;
  Analysis analysis(graph.view(), EngineKind::openmp, silent);
  const auto bounds_within = [&](std::uint64_t at_most) {
    return bound_diameter(analysis.simple_engine(), analysis.simple_graph(), VertexSet::all(1001),
                          {at_most, 32}, silent);
  };
  CHECK(bounds_within(300).searches == 32);
  CHECK(bounds_within(1000).upper == 500);
}

}  // namespace lodgraph
