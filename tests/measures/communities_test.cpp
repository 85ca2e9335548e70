#include "measures/communities.hpp"

#include <doctest/doctest.h>

#include "measures/components.hpp"
#include "measures/engine.hpp"
#include "tests/chance.hpp"

namespace lodgraph {
namespace {

OwnedAdjacency simple_graph_of(std::size_t vertices, const EdgeList& edges) {
  const OwnedAdjacency out = adjacency_of(vertices, edges);
  return simplified(out.view(), reversed(out.view()).view());
}

// Most edges stay within a block of vertices.
EdgeList edges_in_blocks(Chance& chance, std::size_t blocks, std::size_t block_size, std::size_t edges) {
  EdgeList list = random_edges(chance, blocks * block_size, edges);
  for (auto& [source, target] : list) {
    if (!chance.one_in(4))
      target = static_cast<VertexId>(source / block_size * block_size + target % block_size);
  }
  return list;
}

double modularity_by_pairs(const Adjacency& simple, const LargeArray<VertexId>& community_of) {
  const auto ends = static_cast<double>(simple.edge_count);
  double sum = 0;
  for (VertexId a = 0; a < simple.vertex_count; ++a) {
    for (VertexId b = 0; b < simple.vertex_count; ++b) {
      if (community_of[a] != community_of[b]) continue;
      sum += static_cast<double>(std::ranges::count(simple.neighbours(a), b)) -
             static_cast<double>(simple.degree(a) * simple.degree(b)) / ends;
    }
  }
  return sum / ends;
}

std::uint64_t connected_pieces(const Adjacency& simple, const LargeArray<VertexId>& community_of) {
  EdgeList inside = edges_of(simple);
  std::erase_if(inside, [&](auto edge) { return community_of[edge.first] != community_of[edge.second]; });
  const OwnedAdjacency graph = adjacency_of(simple.vertex_count, inside);
  return summarise_components(make_igraph_engine(graph.view())->components(Connection::weak)).count;
}

// Returns by how much the modularity is above that of igraph's communities.
double check_communities(const Adjacency& simple) {
  set_thread_count(5);
  const LargeArray<VertexId> on_five = make_simple_openmp_engine(simple)->communities();
  set_thread_count(1);
  const LargeArray<VertexId> community_of = make_simple_openmp_engine(simple)->communities();
  CHECK(std::ranges::equal(community_of, on_five));
  const Communities ours = summarise_communities(simple, community_of);
  CHECK(ours.count == connected_pieces(simple, community_of));
  if (simple.vertex_count < 300)
    CHECK(std::abs(ours.modularity.value() - modularity_by_pairs(simple, community_of)) < 1e-12);
  const Communities reference = summarise_communities(simple, make_simple_igraph_engine(simple)->communities());
  return ours.modularity.value() - reference.modularity.value();
}

}  // namespace

TEST_CASE("communities are connected, the same on any number of threads, and as good as igraph's") {
  constexpr std::uint64_t graphs = 100;
  double lead = 0;
  for (std::uint64_t seed = 0; seed < graphs; ++seed) {
    CAPTURE(seed);
    Chance chance(seed);
    const std::size_t blocks = 1 + chance.below(10);
    const std::size_t block_size = 5 + chance.below(20);
    const std::size_t vertices = blocks * block_size;
    const EdgeList edges = edges_in_blocks(chance, blocks, block_size, 10 + chance.below(4 * vertices));
    lead += check_communities(simple_graph_of(vertices, edges).view()) / graphs;
  }
  CHECK(lead > -0.002);
}

TEST_CASE("communities of graphs large enough to be shared among threads") {
  Chance chance(1);
  constexpr VertexId vertices = 150'000;
  CHECK(check_communities(simple_graph_of(vertices, edges_in_blocks(chance, 1500, 100, 200'000)).view()) >
        -0.003);
  EdgeList star;
  EdgeList path;
  for (VertexId vertex = 1; vertex < vertices / 5; ++vertex) {
    star.emplace_back(0, vertex);
    path.emplace_back(vertex - 1, vertex);
  }
  CHECK(check_communities(simple_graph_of(vertices / 5, star).view()) == 0);
  CHECK(check_communities(simple_graph_of(vertices / 5, path).view()) > -0.001);
}

}  // namespace lodgraph
