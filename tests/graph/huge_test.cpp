// The arithmetic past 2^32 edges and 4 GiB of terms.
#include <doctest/doctest.h>
#include <fmt/core.h>
#include <sys/mman.h>

#include <atomic>

#include "graph/graph_builder.hpp"
#include "graph/prepared_graph.hpp"
#include "measures/degree.hpp"
#include "measures/kernels/edge_loops.hpp"
#include "runtime/scratch.hpp"

namespace lodgraph {
namespace {

constexpr std::uint64_t past_32_bits = std::uint64_t{1} << 32;

// Vertex 1 has 2^32 edges to vertex 0, on pages that are never touched. Vertex 2 has three real ones after
// them.
class FourBillionEdges {
 public:
  FourBillionEdges() {
    REQUIRE(targets_ != MAP_FAILED);
    std::ranges::copy(std::array<VertexId, 3>{0, 1, 3}, targets_ + past_32_bits);
    const std::array<std::uint64_t, 5> offsets{0, 0, past_32_bits, edges, edges};
    pack_values(offsets_.data(), packed_width(edges), offsets.size(),
                [&](std::size_t vertex) { return offsets.at(vertex); });
  }
  FourBillionEdges(const FourBillionEdges&) = delete;
  FourBillionEdges& operator=(const FourBillionEdges&) = delete;
  ~FourBillionEdges() { ::munmap(targets_, edges * sizeof(VertexId)); }

  [[nodiscard]] Adjacency view() const {
    return {4, edges, PackedColumn(offsets_.data(), packed_width(edges)), targets_};
  }

 private:
  static constexpr std::uint64_t edges = past_32_bits + 3;
  std::array<char, 64> offsets_{};
  VertexId* targets_ = static_cast<VertexId*>(::mmap(nullptr, edges * sizeof(VertexId), PROT_READ | PROT_WRITE,
                                                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
};

}  // namespace

TEST_CASE("edges past 2^32 are found, shared out and summed") {
  set_thread_count(2);
  const FourBillionEdges owner;
  const Adjacency graph = owner.view();
  CHECK(graph.degree(1) == past_32_bits);
  CHECK(std::ranges::equal(graph.neighbours(2), std::array<VertexId, 3>{0, 1, 3}));
  CHECK(graph.source_of(past_32_bits - 1) == 1);
  CHECK(graph.source_of(past_32_bits) == 2);
  CHECK(graph.targets_as_column()[past_32_bits + 1] == 1);

  std::atomic<std::uint64_t> shared_out = 0;
  parallel_vertices(graph, [&](std::uint64_t begin, std::uint64_t end) {
    shared_out += graph.offsets[end] - graph.offsets[begin];
  });
  CHECK(shared_out == graph.edge_count);

  const std::array<float, 4> shares{1, 2, 4, 8};
  std::array<double, 4> inflows{};
  for_each_inflow(graph, shares.data(), 2, 4,
                  [&](std::uint64_t vertex, double sum) { inflows.at(vertex) = sum; });
  CHECK(inflows == std::array<double, 4>{0, 0, 11, 0});

  const DegreeSummary degrees =
      summarise_degrees(4, [&](std::uint64_t vertex) { return graph.degree(vertex); });
  CHECK(degrees.histogram == std::vector<DegreeCount>{{0, 2}, {3, 1}, {past_32_bits, 1}});
}

TEST_CASE("the degree measures of 2^32 - 2 vertices with 2^63 edges do not overflow") {
  const std::uint64_t half = past_32_bits / 2 - 1;
  const DegreeSummary degrees{{{0, half}, {past_32_bits, half}}};
  CHECK(degree_variance(degrees) == doctest::Approx(0x1p62));
  CHECK(gini_coefficient(degrees) == doctest::Approx(0.5));
  CHECK(h_index(degrees) == half);
}

TEST_CASE("a graph with 4 GiB of terms and offsets of five bytes is written and read") {
  set_thread_count(2);
  const std::string filler = '"' + std::string(std::size_t{1} << 22, 'x') + '"';
  constexpr VertexId fillers = 1024;
  const File file = new_scratch_file();
  GraphBuilder builder(file);
  TermRun run;
  run.add("<p:0>");
  builder.add_predicates(run);
  for (VertexId vertex = 0; vertex < fillers + 40; ++vertex) {
    run.restart(vertex);
    vertex < fillers ? run.add(filler) : run.add(fmt::format("<v:{}>", vertex));
    builder.add_vertices(run);
  }
  builder.edges().lane_of_this_thread().add({fillers + 20, fillers + 39, 0});
  Provenance provenance;
  provenance.counts.statements = past_32_bits;  // all but one were duplicates
  Reporter silent;
  builder.finish(provenance, silent);

  const PreparedGraph graph(file);
  CHECK(file.size() > past_32_bits);
  CHECK(graph.shape().offset_width == 5);
  CHECK(graph.provenance().counts.statements == past_32_bits);
  CHECK(graph.predicate_terms()[0] == "<p:0>");
  CHECK(graph.vertex_term(graph.adjacency().neighbours(fillers + 20).front()) == "<v:1063>");
}

}  // namespace lodgraph
