#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "prepare/rdf/fault.hpp"
#include "prepare/rdf/jsonld/piece.hpp"
#include "prepare/rdf/line_scanner.hpp"
#include "prepare/rdf/remote_context.hpp"
#include "prepare/rdf/statement_batch.hpp"
#include "prepare/rdf/syntax.hpp"
#include "prepare/rdf/turtle_context.hpp"
#include "prepare/rdf/turtle_lexer.hpp"
#include "runtime/byte_buffer.hpp"

namespace lodgraph {

// What holds for the whole of one file.
struct DocumentSettings {
  Syntax syntax = Syntax::ntriples;  // with which it starts
  std::optional<Syntax> declared;    // by its name or by the user
  bool strict = false;
  std::string base;
  BlankNodeScope blank_nodes;
  ContextLoader load_context{};  // empty: remote contexts are not allowed
  std::string outer_context{};   // the IRI of a context that applies to JSON before its own; may be empty

  // Under --strict the declared syntax is no longer a hint.
  [[nodiscard]] bool allows(Syntax other) const { return !strict || !declared || *declared == other; }
};

struct RejectedLine {
  std::uint64_t line;  // within the block, from 0
  std::string cause;
  std::string text;  // its start
};

// An rdf:ID, which --strict holds to be unique in its file.
struct DeclaredId {
  std::uint64_t line;
  std::string iri;
};

// A stretch of one file on its way through the parser. The buffers serve one block after another.
struct Block {
  // Room before the text, for the unfinished end of the block before.
  static constexpr std::size_t headroom = std::size_t{16} << 10;

  ByteBuffer buffer;
  std::string_view text;            // within `buffer`, with one byte to spare after it
  bool is_last = false;             // of its file
  bool is_before_oversize = false;  // the statement after its text is past the limit

  StatementBatch statements;
  std::uint64_t line_ends = 0;
  std::vector<RejectedLine> rejected;
  std::vector<DeclaredId> ids;
  std::optional<Fault> fault;  // which ends the file

  // Passed from one step of the parser to the next.
  bool surveyed_as_lines = false;
  bool is_turtle = false;  // from `lines_end` on
  bool has_xml_prolog = false;
  std::size_t lines_end = 0;  // how much of the text was read as lines
  LineScanner scanner;
  LexedTurtle lexed;
  TurtleContext context;
  std::vector<jsonld::Piece> json_pieces;

  void copy_text(std::string_view source) {
    buffer.resize(0);
    buffer.room(source.size() + 1);
    buffer.append(source);
    text = buffer.view();
  }

  void clear_results() {
    statements.clear();
    line_ends = lines_end = 0;
    rejected.clear();
    ids.clear();
    json_pieces.clear();
    fault.reset();
    is_turtle = false;
  }
};

// Text that one block could not finish, held for the next.
class Carry {
 public:
  [[nodiscard]] bool empty() const { return held_.size() == 0; }

  // Puts the held text before the block's. A statement may span a thousand blocks, and to look at it again
  // after each would be quadratic. So until the held text has doubled, this takes the block's text and returns
  // false.
  bool join(Block& block);
  // Takes the text from `from` on. What is past the limit of a statement is dropped, and the block says so.
  void hold(Block& block, std::size_t from);

 private:
  ByteBuffer held_;
  std::size_t size_when_tried_ = 0;
};

// Parses one file, on all threads. Every block passes through the four steps in turn.
class DocumentParser {
 public:
  virtual ~DocumentParser() = default;

  // In order: ends the block where a statement ends, or probably does.
  virtual void cut(Block& block) = 0;
  // In parallel: all that needs no knowledge of the blocks before.
  virtual void survey(Block& block) = 0;
  // In order: takes that knowledge and passes it on. If a cut was wrong, it surveys the block again.
  virtual void stitch(Block& /*block*/) {}
  // In parallel: the rest.
  virtual void finish(Block& /*block*/) {}
};

// For the settings' syntax. They must outlive the parser.
std::unique_ptr<DocumentParser> make_parser(const DocumentSettings& settings);
// N-Triples, N-Quads, Turtle, TriG and N3.
std::unique_ptr<DocumentParser> make_text_parser(const DocumentSettings& settings);
std::unique_ptr<DocumentParser> make_rdfxml_parser(const DocumentSettings& settings);
std::unique_ptr<DocumentParser> make_jsonld_parser(const DocumentSettings& settings);

}  // namespace lodgraph
