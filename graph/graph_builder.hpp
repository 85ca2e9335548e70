#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/edge_store.hpp"
#include "graph/graph_file.hpp"
#include "graph/provenance.hpp"
#include "runtime/reporter.hpp"
#include "runtime/scratch.hpp"

namespace lodgraph {

// Terms with consecutive ids, laid out as the file holds them. Many threads can make runs at once.
class TermRun {
 public:
  void restart(std::uint64_t first_id) {
    first_id_ = next_id_ = first_id;
    text_.clear();
    index_.clear();
  }

  // `term` is in N-Triples spelling, so it has no line end.
  void add(std::string_view term) {
    if (next_id_++ % term_index_stride == 0) index_.push_back(text_.size());
    text_ += term;
    text_ += '\n';
  }

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::uint64_t first_id() const { return first_id_; }
  [[nodiscard]] std::uint64_t size() const { return next_id_ - first_id_; }
  [[nodiscard]] const std::vector<std::uint64_t>& index() const { return index_; }

 private:
  std::uint64_t first_id_ = 0;
  std::uint64_t next_id_ = 0;
  std::string text_;
  std::vector<std::uint64_t> index_;
};

// Writes a prepared graph. The vertices' terms, which are most of the file, go out as they arrive, so they are
// never held in memory and the disk works while the dump is read.
class GraphBuilder {
 public:
  explicit GraphBuilder(const File& file);

  // Runs must come in the order of their ids, one at a time.
  void add_vertices(const TermRun& run);
  void add_predicates(const TermRun& run);
  EdgeStore& edges() { return edges_; }

  // Sorts and writes the edges. `provenance` says how many there are, and is stored with the duplicates
  // counted.
  void finish(Provenance provenance, Reporter& reporter);

 private:
  void write_section(Section section, std::string_view bytes);
  void write_section(Section section, Spool& bytes);
  std::uint64_t write_edges(const Provenance& provenance, Reporter& reporter);
  SectionEntry& entry(Section section) { return sections_.at(static_cast<std::size_t>(section)); }
  SectionWriter writer_of(Section section);

  const File& file_;
  GraphShape shape_;
  SectionTable sections_;
  SectionWriter vertex_terms_;
  Spool vertex_index_;
  Spool predicate_terms_;
  Spool predicate_index_;
  EdgeStore edges_;
};

}  // namespace lodgraph
