#include "graph/export.hpp"

#include <charconv>

#include "runtime/pipeline.hpp"

namespace lodgraph {
namespace {

constexpr std::uint64_t edges_per_piece = 4096;

// Calls append(text, source, first_edge, end_edge) on all threads, and writes the texts in order. A hub's edges
// are split over several calls.
void write_edges_as_text(const Adjacency& graph, const File& out, Reporter& reporter, auto append) {
  struct Piece {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    std::string text;
  };
  std::vector<Piece> pieces(pipeline_slots());
  std::uint64_t next_edge = 0;
  const auto take_piece = [&](std::size_t slot) {
    pieces[slot].begin = next_edge;
    pieces[slot].end = next_edge = std::min(graph.edge_count, next_edge + edges_per_piece);
    return pieces[slot].begin != next_edge;
  };
  const auto spell = [&](std::size_t slot) {
    auto& [begin, end, text] = pieces[slot];
    text.clear();
    std::uint64_t source = graph.source_of(begin);
    for (std::uint64_t edge = begin; edge < end; ++source) {
      const std::uint64_t last = std::min(end, graph.offsets[source + 1]);
      if (last != edge) append(text, source, edge, last);
      edge = last;
    }
  };
  const auto write = [&](std::size_t slot) {
    out.write(pieces[slot].text);
    const std::uint64_t done = pieces[slot].end;
    reporter.progress(
        {"writing", done, "edges", static_cast<double>(done) / static_cast<double>(graph.edge_count)});
  };
  run_pipeline(take_piece, {parallel_stage(spell), ordered_stage(write)});
}

}  // namespace

void export_ntriples(const PreparedGraph& graph, const File& out, Reporter& reporter) {
  const Adjacency edges = graph.adjacency();
  const PackedColumn predicate_of = graph.edge_predicates();
  const TermList vertices = graph.vertex_terms();
  const TermList predicates = graph.predicate_terms();
  write_edges_as_text(edges, out, reporter,
                      [&](std::string& text, std::uint64_t source, std::uint64_t edge, std::uint64_t end) {
                        for (const std::string_view subject = vertices[source]; edge < end; ++edge) {
                          append_statement(text, subject, predicates[predicate_of[edge]],
                                           vertices[edges.targets[edge]]);
                        }
                      });
}

void export_edgelist(const PreparedGraph& graph, const File& out, Reporter& reporter) {
  const Adjacency edges = graph.adjacency();
  write_edges_as_text(edges, out, reporter,
                      [&](std::string& text, std::uint64_t source, std::uint64_t edge, std::uint64_t end) {
                        constexpr std::size_t digits = 10;
                        std::array<char, 2 * (digits + 1)> line{};
                        char* const after_source =
                            std::to_chars(line.data(), line.data() + digits, source).ptr + 1;
                        after_source[-1] = ' ';
                        for (; edge < end; ++edge) {
                          char* const after_target =
                              std::to_chars(after_source, after_source + digits, edges.targets[edge]).ptr;
                          *after_target = '\n';
                          text.append(line.data(), after_target + 1);
                        }
                      });
}

}  // namespace lodgraph
