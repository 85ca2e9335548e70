#include <doctest/doctest.h>

#include "graph/vertex_set.hpp"
#include "runtime/memory.hpp"
#include "tests/chance.hpp"

namespace lodgraph {

TEST_CASE("packed values of every width read back, and no byte beyond them is written") {
  for (unsigned width = 1; width <= 8; ++width) {
    const auto value_at = [&](std::size_t index) { return (UINT64_MAX >> (64 - 8 * width)) - index; };
    std::string bytes(std::size_t{20} * width + packed_padding, '.');
    pack_values(bytes.data(), width, 20, value_at);
    CHECK(packed_width(value_at(0)) == width);
    CHECK(bytes.ends_with(std::string(packed_padding, '.')));
    for (std::size_t index = 0; index < 20; ++index)
      CHECK(PackedColumn(bytes.data(), width)[index] == value_at(index));
  }
}

TEST_CASE("the reversed graph and an induced subgraph match their definitions") {
  set_thread_count(3);
  Chance chance(1);
  for (const std::size_t vertices : {1, 5, 64, 16384, 70000}) {
    const OwnedAdjacency graph = adjacency_of(vertices, random_edges(chance, vertices, 3 * vertices));
    EdgeList turned;
    EdgeList among_even;
    for (const auto& [source, target] : edges_of(graph.view())) {
      turned.emplace_back(target, source);
      if (source % 2 == 0 && target % 2 == 0) among_even.emplace_back(source / 2, target / 2);
    }
    std::ranges::sort(turned);
    CHECK(edges_of(reversed(graph.view()).view()) == turned);
    const VertexSet even = VertexSet::where(vertices, [](std::uint64_t vertex) { return vertex % 2 == 0; });
    CHECK(even.size() == (vertices + 1) / 2);
    CHECK(edges_of(induced_subgraph(graph.view(), even).adjacency.view()) == among_even);
  }
}

TEST_CASE("a dense graph is reversed in passes under a tight budget") {
  set_thread_count(16);
  Chance chance(2);
  const OwnedAdjacency graph = adjacency_of(1000, random_edges(chance, 1000, 300'000));
  const EdgeList in_one_pass = edges_of(reversed(graph.view()).view());
  set_memory_budget(least_memory);
  CHECK(edges_of(reversed(graph.view()).view()) == in_one_pass);
  set_memory_budget(UINT64_MAX);
  set_thread_count(3);
}

}  // namespace lodgraph
