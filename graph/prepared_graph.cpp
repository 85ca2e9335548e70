#include "graph/prepared_graph.hpp"

#include <fmt/core.h>

namespace lodgraph {
namespace {

std::uint64_t term_index_size(std::uint64_t terms) {
  return 8 * ((terms + term_index_stride - 1) / term_index_stride + 1);
}

}  // namespace

PreparedGraph::PreparedGraph(const File& file) : file_(file) {
  const GraphShape& counts = shape();
  const bool consistent = counts.vertices <= max_vertex_count && counts.offset_width - 1 < 8 &&
                          counts.predicate_width - 1 < 4 &&
                          file_.size_of(Section::vertex_index) == term_index_size(counts.vertices) &&
                          file_.size_of(Section::predicate_index) == term_index_size(counts.predicates) &&
                          file_.size_of(Section::edge_offsets) == (counts.vertices + 1) * counts.offset_width &&
                          file_.size_of(Section::edge_targets) == counts.edges * sizeof(VertexId) &&
                          file_.size_of(Section::edge_predicates) == counts.edges * counts.predicate_width;
  if (!consistent) file_.fail_as_damaged("its sections do not fit its counts");
}

std::string PreparedGraph::checksum() const { return fmt::format("{:016x}", file_.checksum()); }

Provenance PreparedGraph::provenance() const { return parse_provenance(file_.read(Section::provenance)); }

// The chunk checksums that follow a section are the padding that a PackedColumn needs.
Adjacency PreparedGraph::adjacency() const {
  return {shape().vertices, shape().edges,
          PackedColumn(file_.read(Section::edge_offsets).data(), shape().offset_width),
          reinterpret_cast<const VertexId*>(file_.read(Section::edge_targets).data())};
}

PackedColumn PreparedGraph::edge_predicates() const {
  return {file_.read(Section::edge_predicates).data(), shape().predicate_width};
}

TermList PreparedGraph::vertex_terms() const {
  return {file_.read(Section::vertex_terms), file_.read(Section::vertex_index), shape().vertices};
}

TermList PreparedGraph::predicate_terms() const {
  return {file_.read(Section::predicate_terms), file_.read(Section::predicate_index), shape().predicates};
}

std::string_view PreparedGraph::vertex_term(VertexId vertex) const {
  MappedFile::count_jump();
  const PackedColumn bounds(file_.read(Section::vertex_index, 8 * (vertex / term_index_stride), 16).data(), 8);
  return LineInBlock(file_.read(Section::vertex_terms, bounds[0], bounds[1] - bounds[0]),
                     vertex % term_index_stride, vertex + term_index_stride > shape().vertices)
      .text();
}

}  // namespace lodgraph
