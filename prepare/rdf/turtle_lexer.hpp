// The lexical pass in front of Serd. It knows strings, IRIs, comments, brackets and directives, and no grammar.
//
// It finds where statements truly end, bounds their nesting, and mends IRIs and surrogate pairs. It takes
// directives and the braces of graphs out of the text, so that the rest is plain triples, which Serd can parse
// piece by piece. And it respells what Serd 0.30 misreads:
//
//   """x"\ny"""          an escape after a lone quote is ignored      every inner quote is escaped
//   _:b1 and _:B1        are merged; _:base is taken for BASE         every label gets `label_mark` in front
//   <base>, <prefix>     are taken for keywords                       <./base>
//   true:x               is taken for a boolean                       the prefix gets `prefix_mark` in front
//   42. and _:g.         lose their datatype, or are refused          a space comes before the full stop
//   "x" @en              is refused                                   the space is dropped
//   NUL, a mid-file BOM  end the text, or shift a triple              \u0000; the mark is dropped
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "prepare/rdf/byte_marks.hpp"
#include "prepare/rdf/fault.hpp"

namespace lodgraph {

constexpr char label_mark = 'x';
constexpr char prefix_mark = 'Z';
// N3's `=`. No prefix of the file is respelled to this, since one that starts with the mark gets a second.
constexpr std::string_view same_as_name = "Z:sameAs";
// Ends a term that was mended. It is a lone surrogate, which no valid term holds, as Serd passes it on.
constexpr std::string_view mended_mark = "\xED\xA0\x80";

// How the names of its features start, when the lexer refuses them.
constexpr std::string_view rdf_1_2 = "RDF 1.2";

struct LexOptions {
  bool is_final = true;  // no text follows
  bool strict = false;
  bool allows_graphs = true;
  bool allows_same_as = true;
  bool braces_are_formulas = false;
  std::size_t stops_at_end_after = SIZE_MAX;  // stop at the first end of a statement past this offset
  std::string_view base;  // if given, a relative IRI is resolved against it, and counts as mended
};

// Something that changes how the triples after it are read.
struct Directive {
  enum class Kind { prefix, base, open_graph, close_graph };
  enum class Label { none, iri, prefixed_name, blank_node, anonymous };

  Kind kind = Kind::prefix;
  Label label = Label::none;  // of a graph
  std::string name;           // the prefix that is declared
  std::string value;          // the IRI, or the graph's label as it was written
  bool mended = false;
  std::size_t source_offset = 0;  // of its end
  std::size_t text_offset = 0;    // of the triples that follow it
};

struct LexedTurtle {
  std::string text;  // whole statements; a NUL stands in the place of each directive
  std::vector<Directive> directives;
  std::vector<std::size_t> statement_ends;  // in `text`
  std::size_t consumed = 0;                 // of the source; the rest is unfinished, or has the fault
  std::optional<Fault> fault;
  bool is_unfinished = false;          // the source ends inside a statement
  bool is_beyond_line_syntax = false;  // it has a token that N-Quads lacks

  ByteMarks iri_stops;  // kept only for their buffers
  ByteMarks string_stops;
};

// `source` starts between two statements.
void lex_turtle(std::string_view source, const LexOptions& options, LexedTurtle& result);

}  // namespace lodgraph
