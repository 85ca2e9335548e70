// The fast path for N-Triples and N-Quads. It takes only lines that it can prove valid, and says nothing about
// the others: those go to Serd. A term that is already in its one spelling, as most are, is never copied.
#pragma once

#include <string>
#include <string_view>

#include "prepare/rdf/byte_marks.hpp"
#include "prepare/rdf/statement_batch.hpp"
#include "prepare/rdf/terms.hpp"

namespace lodgraph {

class LineScanner {
 public:
  // `text` ends in a line end, which is what stops every search, so the scan needs no test of bounds.
  void start(std::string_view text, const BlankNodeScope& blank_nodes, bool allows_graphs);

  struct Stop {
    std::size_t position;  // the start of the first line that was not taken, or the size of the text
    std::uint64_t lines;   // how many were taken, blank lines and comments included
  };
  // Adds statements to the batch, from the line that starts at `from` on.
  Stop scan(std::size_t from, StatementBatch& batch);

  // Whether the line at `from` is a statement that `scan` would take. The batch only lends its store.
  bool takes_statement(std::size_t from, StatementBatch& batch);

 private:
  class Cursor;

  // Empty for what cannot be proved valid.
  struct Respelled {
    std::string_view term;
    std::size_t end = 0;
  };
  Respelled respell_iri(std::size_t at);
  Respelled respell_literal(std::size_t at);
  std::string_view respell_label(std::string_view label);

  std::string_view text_;
  bool text_is_utf8_ = false;
  bool allows_graphs_ = false;
  ByteMarks iri_stops_;
  ByteMarks literal_stops_;
  const BlankNodeScope* blank_nodes_ = nullptr;
  StatementBatch* batch_ = nullptr;
  ByteBuffer literal_spelling_;
  std::string spelling_;
};

}  // namespace lodgraph
