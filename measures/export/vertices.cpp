#include "measures/export/vertices.hpp"

#include <fmt/compile.h>

#include "measures/analysis.hpp"
#include "measures/ranking.hpp"
#include "runtime/csv_text.hpp"
#include "runtime/ordered_text.hpp"

namespace lodgraph {
namespace {

struct VertexColumns {
  Adjacency out;
  LargeArray<std::uint64_t> in_degrees;
  LargeArray<double> ranks;
  LargeArray<VertexId> components;
  LargeArray<std::uint32_t> cores;

  void append_row(std::string& text, std::uint64_t vertex, std::string_view term) const {
    std::array<char, 128> numbers{};
    text.append(numbers.data(), fmt::format_to(numbers.data(), FMT_COMPILE("{},"), vertex));
    append_csv_text(text, term);
    text.append(numbers.data(),
                fmt::format_to(numbers.data(), FMT_COMPILE(",{},{},{},{},{},{}\n"),
                               in_degrees[vertex] + out.degree(vertex), in_degrees[vertex], out.degree(vertex),
                               ranks[vertex], components[vertex], cores[vertex]));
  }
};

VertexColumns measure_vertices(const GraphView& graph, Reporter& reporter) {
  Analysis analysis(graph, EngineKind::openmp, reporter);
  VertexColumns columns{graph.adjacency(),
                        analysis.engine().degree_of_each(Direction::in),
                        analysis.engine().pagerank(),
                        analysis.engine().components(Connection::weak),
                        {}};
  analysis.trade_directed_for_simple();
  columns.cores = analysis.simple_engine().cores();
  return columns;
}

std::vector<std::pair<VertexId, double>> ranked(const VertexColumns& columns, const VertexOrder& order) {
  const auto top_by = [&](auto value_of) {
    return top_vertices(columns.out.vertex_count, order.top,
                        [=](std::uint64_t v) { return static_cast<double>(value_of(v)); });
  };
  if (order.by == "pagerank") return top_by([&](std::uint64_t v) { return columns.ranks[v]; });
  if (order.by == "core") return top_by([&](std::uint64_t v) { return columns.cores[v]; });
  return top_by([&, with_in = order.by != "out_degree", with_out = order.by != "in_degree"](std::uint64_t v) {
    return (with_in ? columns.in_degrees[v] : 0) + (with_out ? columns.out.degree(v) : 0);
  });
}

}  // namespace

void export_vertices(const GraphView& graph, const VertexOrder& order, const File& out, Reporter& reporter) {
  const TermList& terms = graph.vertex_terms();
  out.write("id,term,degree,in_degree,out_degree,pagerank,component,core\n");
  if (terms.size() == 0) return;
  const VertexColumns columns = measure_vertices(graph, reporter);
  if (order.by.empty()) {
    return write_in_order(out, terms.size(), "vertices", reporter,
                          [&](std::string& text, std::uint64_t begin, std::uint64_t end) {
                            terms.for_each(begin, end, [&](std::uint64_t vertex, std::string_view term) {
                              columns.append_row(text, vertex, term);
                            });
                          });
  }
  const auto top = ranked(columns, order);
  write_in_order(out, top.size(), "vertices", reporter,
                 [&](std::string& text, std::uint64_t begin, std::uint64_t end) {
                   for (; begin < end; ++begin)
                     columns.append_row(text, top[begin].first, terms[top[begin].first]);
                 });
}

}  // namespace lodgraph
