#include "prepare/rdf/turtle_lexer.hpp"

#include "prepare/rdf/turtle_tokens.hpp"

namespace lodgraph {
namespace {

// Statements, directives and graphs.
class TurtleLexer : TurtleTokens {
 public:
  using TurtleTokens::TurtleTokens;

  void run() {
    try {
      while (start_statement()) {
        const std::size_t statements = result_.statement_ends.size();
        statement();
        if (result_.statement_ends.size() != statements && at_ > options_.stops_at_end_after) break;
      }
    } catch (const Unfinished&) {
      result_.is_unfinished = true;
      if (options_.is_final) {
        result_.fault = Fault{line_at(result_.consumed),
                              "the file is cut short: it ends inside the statement that starts here"};
      }
    } catch (const SyntaxError& error) {
      result_.fault = fault_from(error, line_at(std::min(at_, source_.size())));
    }
    result_.text.resize(text_consumed_);
  }

 private:
  // Puts a directive in the place of everything since the last commit.
  void add_directive(Directive directive) {
    result_.is_beyond_line_syntax = true;
    result_.text.resize(text_consumed_);
    result_.text += '\0';
    copied_ = directive.source_offset = at_;
    directive.text_offset = result_.text.size();
    result_.directives.push_back(std::move(directive));
    commit();
  }

  void declaration(Directive::Kind kind, bool ends_in_full_stop) {
    Directive directive;
    directive.kind = kind;
    skip_space_inside_statement();
    if (kind == Directive::Kind::prefix) {
      const std::size_t begin = at_;
      if (is_letter(peek()) || !is_ascii(peek())) skip_name_characters();
      directive.name = since(begin);
      if (peek() != ':' || directive.name.ends_with('.')) unexpected("a prefix and ':'");
      require_utf8(begin);
      ++at_;
      skip_space_inside_statement();
    }
    directive.mended = decoded_iri();
    directive.value = iri_;
    if (ends_in_full_stop) {
      skip_space_inside_statement();
      if (peek() != '.') unexpected("'.' after the directive");
      ++at_;
    }
    add_directive(std::move(directive));
  }

  // Reads the label, if there is one, and the space after it.
  Directive graph_label() {
    Directive directive;
    directive.kind = Directive::Kind::open_graph;
    const std::size_t begin = at_;
    if (peek() == '<') {
      directive.label = Directive::Label::iri;
      directive.mended = decoded_iri();
      directive.value = iri_;
    } else if (peek() == '_') {
      blank_node_label();
      directive.label = Directive::Label::blank_node;
      directive.value = since(begin + 2);
    } else if (peek() == '[') {
      ++at_;
      skip_space_inside_statement();
      if (peek() != ']') unexpected("']'");
      ++at_;
      directive.label = Directive::Label::anonymous;
    } else if (peek() != '{') {
      if (!name()) unexpected("the name of a graph");
      directive.label = Directive::Label::prefixed_name;
      directive.value = since(begin);
    }
    skip_space_inside_statement();
    return directive;
  }

  void open_graph(bool needs_label) {
    if (options_.braces_are_formulas) fail<UnsupportedSyntax>("{}", n3_formulas);
    if (!options_.allows_graphs) fail<SyntaxError>("this syntax has no graphs");
    if (needs_label && peek() == '{') unexpected("the name of a graph");
    Directive directive = graph_label();
    if (peek() != '{') unexpected("'{'");
    ++at_;
    add_directive(std::move(directive));
  }

  // Handles what starts with a keyword, and says whether there was one.
  bool keyword_directive() {
    const std::size_t begin = at_;
    const bool has_at_sign = peek() == '@';
    if (!has_at_sign && !"bBpPgGvV"sv.contains(source_.substr(at_, 1))) return false;
    at_ += has_at_sign ? 1 : 0;
    while (is_letter(peek())) ++at_;
    const std::string word = has_at_sign ? std::string(since(begin + 1)) : to_lower(since(begin));
    const bool stands_alone = has_at_sign || !(in_name[static_cast<unsigned char>(peek())] || peek() == ':');
    if (stands_alone && (word == "prefix" || word == "base")) {
      declaration(word == "base" ? Directive::Kind::base : Directive::Kind::prefix, has_at_sign);
      return true;
    }
    if (stands_alone && !has_at_sign && word == "graph") {
      skip_space_inside_statement();
      open_graph(true);
      return true;
    }
    if (stands_alone && word == "version" && skip_space() && peek() == '"' && peek(1) == '1' &&
        peek(3) == '2') {
      fail<UnsupportedSyntax>("{}", rdf_1_2);
    }
    if (has_at_sign && (word == "forAll" || word == "forSome" || word == "keywords")) {
      fail<UnsupportedSyntax>("{}", n3_formulas);
    }
    rewind(begin);
    return false;
  }

  // To the start of the statement.
  void rewind(std::size_t begin) {
    copied_ = at_ = begin;
    result_.text.resize(text_consumed_);
  }

  void end_statement(std::size_t source_length) {
    if (source_length == 0 || !is_space(source_[at_ - 1])) replace(at_, at_ + source_length, " .");
    at_ += source_length;
    commit();
    result_.statement_ends.push_back(text_consumed_);
  }

  void statement() {
    if (keyword_directive()) return;
    statement_begin_ = at_;
    std::size_t depth = 0;
    std::size_t terms = 0;  // outside brackets
    for (;; skip_space_inside_statement()) {
      const char c = source_[at_];
      if (c == '.' && !is_digit(peek(1))) {
        if (depth != 0 || terms == 0) unexpected({});
        return end_statement(1);
      }
      if (c == '{' || c == '}') {
        if (depth == 0 && peek(1) != '|') return brace(terms);
        brace_inside_triple();
      }
      terms += depth == 0 ? 1 : 0;
      token(c, depth);
    }
  }

  void brace(std::size_t terms) {
    if (peek() == '}') {
      if (terms != 0) end_statement(0);
      ++at_;
      Directive directive;
      directive.kind = Directive::Kind::close_graph;
      return add_directive(std::move(directive));
    }
    if (terms > 1) brace_inside_triple();
    rewind(statement_begin_);
    open_graph(false);
  }

  [[noreturn]] void brace_inside_triple() const {
    if (peek() == '}') unexpected({});
    if (peek(1) == '|') fail<UnsupportedSyntax>("{} with annotations", rdf_1_2);
    fail<UnsupportedSyntax>("{}", n3_formulas);
  }

  void token(char c, std::size_t& depth) {
    switch (c) {
      case '<': return iri();
      case '"':
      case '\'': return literal();
      case '_': return blank_node_label();
      case '[':
      case '(':
        if (++depth > max_nesting)
          fail<SyntaxError>("brackets are nested more than {} deep, which is the limit", max_nesting);
        ++at_;
        break;
      case ']':
      case ')':
        if (depth-- == 0) unexpected({});
        ++at_;
        break;
      case ';':
      case ',': ++at_; break;
      case '=': same_as(); break;
      case '~':
        if (!result_.is_beyond_line_syntax) unexpected({});
        fail<UnsupportedSyntax>("{} with reifiers", rdf_1_2);
      case '?': fail<UnsupportedSyntax>("{}", n3_formulas);
      default:
        if (is_letter(c) || c == ':' || !is_ascii(c)) return name_in_statement();
        if (!is_digit(c) && c != '+' && c != '-' && c != '.') unexpected({});
        number();
    }
    result_.is_beyond_line_syntax = true;
  }

  void same_as() {
    if (peek(1) == '>') fail<UnsupportedSyntax>("{}", n3_formulas);
    if (!options_.allows_same_as) unexpected({});
    replace(at_, at_ + 1, fmt::format(" {} ", same_as_name));
    ++at_;
  }

  std::size_t statement_begin_ = 0;
};

}  // namespace

void lex_turtle(std::string_view source, const LexOptions& options, LexedTurtle& result) {
  result.text.clear();
  result.directives.clear();
  result.statement_ends.clear();
  result.consumed = 0;
  result.fault.reset();
  result.is_unfinished = result.is_beyond_line_syntax = false;
  ByteMarks::mark_both(source, result.iri_stops, illegal_in_iri, result.string_stops, string_stop_bytes);
  TurtleLexer(source, options, result).run();
}

}  // namespace lodgraph
