#include "graph/export.hpp"

#include <fmt/compile.h>

#include <array>

#include "graph/term.hpp"
#include "runtime/ordered_text.hpp"
#include "runtime/prefetch.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

// Calls append(text, source, first_edge, end_edge) on all threads, and writes the texts in order. A hub's edges
// are split over several calls.
void write_edges_as_text(const Adjacency& graph, const File& out, Reporter& reporter, auto append) {
  write_in_order(out, graph.edge_count, "edges", reporter,
                 [&](std::string& text, std::uint64_t edge, std::uint64_t end) {
                   for (std::uint64_t source = graph.source_of(edge); edge < end; ++source) {
                     const std::uint64_t last = std::min(end, graph.offsets[source + 1]);
                     if (last != edge) append(text, source, edge, last);
                     edge = last;
                   }
                 });
}

// For looking terms up at random, which in a TermList means reading past four others.
class TermStarts {
 public:
  explicit TermStarts(const TermList& terms) : starts_(terms.size()) {
    parallel_ranges(terms.size(), [&](std::uint64_t begin, std::uint64_t end) {
      terms.for_each(begin, end, [&](std::uint64_t id, std::string_view term) { starts_[id] = term.data(); });
    });
  }

  std::string_view operator[](std::uint64_t id) const {
    MappedFile::count_jump();
    return {starts_[id], static_cast<const char*>(::rawmemchr(starts_[id], '\n'))};
  }

  // Of the terms that come soon after `place`, among `count` ids.
  void prefetch_ahead(const auto& ids, std::uint64_t place, std::uint64_t count) const {
    constexpr std::uint64_t ahead = 8;
    if (place + 2 * ahead >= count) return;
    prefetch(&starts_[ids[place + 2 * ahead]]);
    prefetch(starts_[ids[place + ahead]]);
    prefetch(starts_[ids[place + ahead]] + 63);
  }

 private:
  LargeArray<const char*> starts_;
};

// For numbers, and up to 100 bytes.
void append_short(std::string& text, const auto& format, auto... numbers) {
  std::array<char, 100> line;  // NOLINT(*-member-init): only what is written is read
  text.append(line.data(), fmt::format_to(line.data(), format, numbers...));
}

// A term escapes its control characters itself. XML has no way to write two more, so they get its escapes too.
std::string as_graphml_text(std::string_view term) {
  std::string text = xml_escaped(term);
  for (std::size_t at = 0; (at = text.find("\xEF\xBF", at)) != std::string::npos; ++at) {
    if (text[at + 2] == '\xBE' || text[at + 2] == '\xBF')
      text.replace(at, 3, text[at + 2] == '\xBE' ? "\\uFFFE" : "\\uFFFF");
  }
  return text;
}

// Gephi shows the attributes that are called `label`.
constexpr std::string_view graphml_head = R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="label" for="node" attr.name="label" attr.type="string"/>
<key id="kind" for="node" attr.name="kind" attr.type="string"/>
<key id="edgelabel" for="edge" attr.name="label" attr.type="string"/>
<graph id="G" edgedefault="directed">
)";

}  // namespace

void export_ntriples(const GraphView& graph, const File& out, Reporter& reporter) {
  const Adjacency& edges = graph.adjacency();
  const PackedColumn predicate_of = graph.edge_predicates();
  const TermStarts vertices(graph.vertex_terms());
  const TermStarts predicates(graph.predicate_terms());
  write_edges_as_text(edges, out, reporter,
                      [&](std::string& text, std::uint64_t source, std::uint64_t edge, std::uint64_t end) {
                        for (const std::string_view subject = vertices[source]; edge < end; ++edge) {
                          vertices.prefetch_ahead(edges.targets, edge, edges.edge_count);
                          predicates.prefetch_ahead(predicate_of, edge, edges.edge_count);
                          append_statement(text, subject, predicates[predicate_of[edge]],
                                           vertices[edges.targets[edge]]);
                        }
                      });
}

void export_edgelist(const GraphView& graph, const File& out, Reporter& reporter) {
  const Adjacency& edges = graph.adjacency();
  write_edges_as_text(edges, out, reporter,
                      [&](std::string& text, std::uint64_t source, std::uint64_t edge, std::uint64_t end) {
                        for (; edge < end; ++edge)
                          append_short(text, FMT_COMPILE("{} {}\n"), source, edges.targets[edge]);
                      });
}

void export_graphml(const GraphView& graph, const File& out, Reporter& reporter) {
  const Adjacency& edges = graph.adjacency();
  const PackedColumn predicate_of = graph.edge_predicates();
  const TermList& vertices = graph.vertex_terms();
  const TermList& predicates = graph.predicate_terms();
  std::vector<std::string> labels(predicates.size());
  parallel_ranges(labels.size(), [&](std::uint64_t begin, std::uint64_t end) {
    predicates.for_each(begin, end,
                        [&](std::uint64_t id, std::string_view term) { labels[id] = as_graphml_text(term); });
  });
  const auto label_ahead = [&](std::uint64_t edge) -> const std::string& {
    return labels[predicate_of[std::min(edge, edges.edge_count - 1)]];
  };

  out.write(graphml_head);
  write_in_order(out, vertices.size(), "vertices", reporter,
                 [&](std::string& text, std::uint64_t begin, std::uint64_t end) {
                   vertices.for_each(begin, end, [&](std::uint64_t vertex, std::string_view term) {
                     append_short(text,
                                  FMT_COMPILE(R"(<node id="n{}"><data key="kind">{}</data><data key="label">)"),
                                  vertex,
                                  is_iri(term)       ? "iri"
                                  : is_literal(term) ? "literal"
                                                     : "blank");
                     text.append(as_graphml_text(term)).append("</data></node>\n");
                   });
                 });
  write_edges_as_text(edges, out, reporter,
                      [&](std::string& text, std::uint64_t source, std::uint64_t edge, std::uint64_t end) {
                        for (; edge < end; ++edge) {
                          append_short(text,
                                       FMT_COMPILE(R"(<edge source="n{}" target="n{}"><data key="edgelabel">)"),
                                       source, edges.targets[edge]);
                          prefetch(&label_ahead(edge + 16));
                          prefetch(label_ahead(edge + 8).data());
                          text.append(labels[predicate_of[edge]]).append("</data></edge>\n");
                        }
                      });
  out.write("</graph>\n</graphml>\n");
}

}  // namespace lodgraph
