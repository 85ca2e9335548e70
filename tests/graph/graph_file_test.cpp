#include <doctest/doctest.h>

#include "graph/prepared_graph.hpp"
#include "tests/chance.hpp"
#include "tests/in_memory.hpp"

namespace lodgraph {
namespace {

constexpr std::string_view three_triples =
    "<a:b> <a:q> \"x\" .\n<a:a> <a:p> <a:b> .\n<a:b> <a:p> <a:a> .\n<a:b> <a:q> \"x\" .\n";

std::string everything_in(const std::string& bytes) {
  const PreparedGraph graph(memory_file(bytes));
  const Adjacency edges = graph.adjacency();
  std::string text = to_json_text(graph.provenance());
  for (std::uint64_t edge = 0; edge < edges.edge_count; ++edge) {
    text += fmt::format("|{} {} {}", graph.vertex_term(static_cast<VertexId>(edges.source_of(edge))),
                        graph.predicate_terms()[graph.edge_predicates()[edge]],
                        graph.vertex_terms()[edges.targets[edge]]);
  }
  return text;
}

}  // namespace

TEST_CASE("vertices are numbered as they appear, and edges are sorted and distinct") {
  const std::string bytes = prepare_text(three_triples);
  const PreparedGraph graph(memory_file(bytes));
  CHECK(edges_of(graph.adjacency()) == EdgeList{{0, 1}, {0, 2}, {2, 0}});
  CHECK(graph.provenance().counts.duplicates == 1);
  CHECK(everything_in(bytes).ends_with("|<a:b> <a:q> \"x\"|<a:b> <a:p> <a:a>|<a:a> <a:p> <a:b>"));
}

TEST_CASE("each term is found by its id, wherever it lies in its block") {
  for (std::size_t vertices = 1; vertices <= 3 * term_index_stride + 1; ++vertices) {
    const TestGraph graph(vertices, {{0, 0}});
    for (std::size_t id = 0; id < vertices; ++id)
      REQUIRE(graph.view().vertex_terms()[id] == fmt::format("<v:{}>", id));
  }
}

TEST_CASE("any number of edges is sorted") {
  Chance chance(1);
  for (std::size_t count = 0; count <= 600; ++count) {
    std::vector<std::uint64_t> edges(count);
    std::ranges::generate(edges, [&] { return chance.below(count % 2 == 0 ? count : SIZE_MAX); });
    std::vector<std::uint64_t> expected = edges;
    std::ranges::sort(expected);
    sort_edges(edges);
    REQUIRE(edges == expected);
  }
}

TEST_CASE("a changed byte is reported unless it is padding, and so is any cut") {
  const std::string bytes = prepare_text(three_triples);
  const std::string whole = everything_in(bytes);
  std::size_t reported = 0;
  for (std::size_t offset = 0; offset < bytes.size(); ++offset) {
    if (offset % 4096 > 400) continue;
    std::string damaged = bytes;
    damaged[offset] ^= 0x10;
    try {
      const std::string found = everything_in(damaged);
      REQUIRE(found == whole);
      REQUIRE(bytes[offset] == '\0');
    } catch (const Error&) {
      ++reported;
    }
    REQUIRE_THROWS_AS(everything_in(bytes.substr(0, offset)), Error);
  }
  CHECK(reported > 500);
}

TEST_CASE("a graph of a later format version is refused by name") {
  std::string bytes = prepare_text(three_triples);
  bytes[8] = 99;
  CHECK_THROWS_WITH(everything_in(bytes), "memory has format version 99, which needs a newer lodgraph");
}

}  // namespace lodgraph
