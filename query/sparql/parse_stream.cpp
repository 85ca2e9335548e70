// What RSP-QL adds to SPARQL.
#include <algorithm>

#include "prepare/rdf/iri.hpp"
#include "query/sparql/parser.hpp"
#include "runtime/text.hpp"

namespace lodgraph::query {
namespace {

constexpr std::string_view default_namespace = "http://example.org/";

}  // namespace

StreamQuery parse_stream_query(const QueryText& source) { return Parser(source).stream_unit(); }

StreamQuery Parser::stream_unit() {
  StreamQuery& stream = stream_.emplace();
  query_.prefixes[""] = default_namespace;
  do {
    prologue();
  } while (axiom(stream.axioms));
  stream.name = query_.prefixes[""] + "out";
  if (tokens_.accept("register")) register_clause(stream);
  prologue();
  if (!tokens_.is_at("select") && !tokens_.is_at("construct"))
    tokens_.fail_expecting("an axiom, REGISTER, SELECT or CONSTRUCT");
  const std::size_t offset = tokens_.peek().offset;
  stream.query = query_unit();
  if (stream.windows.empty())
    tokens_.fail_at(offset,
                    "the query needs FROM NAMED WINDOW :w ON :stream [RANGE PT1H STEP PT10M] or the like");
  return std::move(stream);
}

void Parser::register_clause(StreamQuery& stream) {
  if (!stream_operator() && !tokens_.accept("query")) tokens_.expect("stream");
  if (tokens_.is_at("as")) tokens_.fail_expecting("the name of the stream");
  stream.name =
      tokens_.peek().kind == Token::Kind::word ? query_.prefixes[""] + iri_from_url(tokens_.take_run()) : iri();
  tokens_.expect("as");
}

bool Parser::stream_operator() {
  if (!stream_ || depth_ != 0) return false;
  constexpr std::array words{"rstream", "istream", "dstream"};  // in the order of StreamOperator
  const auto* const word = std::ranges::find_if(words, [this](const char* one) { return tokens_.accept(one); });
  if (word != words.end()) stream_->stream_operator = static_cast<StreamOperator>(word - words.begin());
  return word != words.end();
}

void Parser::window_clauses(StreamQuery& stream) {
  while (tokens_.accept("from")) {
    if (!tokens_.accept("named") || !tokens_.accept("window"))
      tokens_.fail_at(tokens_.peek().offset, "expected FROM NAMED WINDOW; other graphs come from --static");
    const std::size_t offset = tokens_.peek().offset;
    WindowClause window{'<' + iri() + '>', {}, {}};
    if (std::ranges::contains(stream.windows, window.name, &WindowClause::name))
      tokens_.fail_at(offset, "this window is declared twice");
    tokens_.expect("on");
    tokens_.accept("stream");
    window.stream = '<' + iri() + '>';
    tokens_.expect("[");
    tokens_.expect("range");
    window.schedule.range = window.schedule.step = duration();
    if (tokens_.accept("step") || tokens_.accept("slide")) window.schedule.step = duration();
    tokens_.expect("]");
    stream.windows.push_back(std::move(window));
  }
}

Time Parser::duration() {
  const std::size_t offset = tokens_.peek().offset;
  const std::string_view text = tokens_.take_run();
  try {
    const Time length = parse_duration(text);
    if (length == 0) fail("a window cannot have a duration of 0");
    return length;
  } catch (const Error& error) {
    tokens_.fail_at(offset, error.what());
  }
}

InGraph Parser::window_graph_pattern(StreamQuery& stream) {
  const Token token = tokens_.peek();
  if (!is_at_variable() && !is_at_iri()) tokens_.fail_expecting("a variable or an IRI");
  const Slot name = var_or_term();
  if (!name.is_variable &&
      !std::ranges::contains(stream.windows, query_.constants[name.index], &WindowClause::name))
    tokens_.fail_at(token.offset, "no FROM NAMED WINDOW declares this window");
  stream.has_window_pattern = true;
  return {name, std::make_shared<Group>(group_graph_pattern()), true};
}

}  // namespace lodgraph::query
