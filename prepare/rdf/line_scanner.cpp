#include "prepare/rdf/line_scanner.hpp"

#include "prepare/rdf/iri.hpp"

namespace lodgraph {
namespace {

// Labels in other scripts are rare enough to be left to Serd.
constexpr ByteSet in_ascii_label("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-.");
constexpr ByteSet canonical_escapes("\"\\nrtbf");

}  // namespace

void LineScanner::start(std::string_view text, const BlankNodeScope& blank_nodes, bool allows_graphs) {
  text_ = text;
  blank_nodes_ = &blank_nodes;
  allows_graphs_ = allows_graphs;
  text_is_utf8_ = is_utf8(text);
  iri_stops_.mark(text, illegal_in_iri);
  literal_stops_.mark(text, escaped_in_literal);
}

inline void LineScanner::skip_blanks(std::size_t& at) const {
  while (is_blank(text_[at])) ++at;
}

inline std::string_view LineScanner::iri(std::size_t& at) {
  const std::size_t stop = iri_stops_.next(at + 1);
  if (text_[stop] != '>') [[unlikely]]
    return escaped_iri(at);
  if (!has_scheme(between(at + 1, stop))) [[unlikely]]
    return {};
  return between(std::exchange(at, stop + 1), stop + 1);
}

[[gnu::noinline]] std::string_view LineScanner::escaped_iri(std::size_t& at) {
  iri_spelling_ = '<';
  for (++at;;) {
    const std::size_t stop = iri_stops_.next(at);
    iri_spelling_ += between(at, stop);
    at = stop + 1;
    if (text_[stop] == '>') break;
    const std::optional<CodePoint> escape = numeric_escape(text_.substr(stop));
    if (!escape || !is_scalar_value(escape->value)) return {};
    if (escape->value < 0x80 && illegal_in_iri.contains(static_cast<char>(escape->value))) return {};
    append_utf8(iri_spelling_, escape->value);
    at = stop + escape->length;
  }
  iri_spelling_ += '>';
  return has_scheme(std::string_view(iri_spelling_).substr(1)) ? batch_->store(iri_spelling_)
                                                               : std::string_view();
}

inline std::string_view LineScanner::blank_node(std::size_t& at) {
  if (text_[at] != '_' || text_[at + 1] != ':') return {};
  const std::size_t begin = at;
  for (at += 2; in_ascii_label.contains(text_[at]);) ++at;
  while (text_[at - 1] == '.') --at;
  const std::string_view label = between(begin + 2, at);
  if (label.empty() || label.front() == '-' || label.front() == '.') return {};
  if (blank_nodes_->keeps(label)) return between(begin, at);
  spelling_.clear();
  blank_nodes_->append_labelled(spelling_, label);
  return batch_->store(spelling_);
}

inline bool LineScanner::literal_suffix(std::size_t& at, std::string_view& language,
                                        std::string_view& datatype) {
  if (text_[at] == '@') {
    language = between(at + 1, at + 1 + language_tag_length(between(at + 1, text_.size())));
    at += 1 + language.size();
    return !language.empty();
  }
  if (text_[at] != '^') return true;
  if (text_[at + 1] != '^' || text_[at + 2] != '<') return false;
  datatype = iri(at += 2);
  return !datatype.empty();
}

inline std::string_view LineScanner::literal(std::size_t& at) {
  std::size_t end = literal_stops_.next(at + 1);
  for (; text_[end] != '"'; end = literal_stops_.next(end + 2)) {
    if (text_[end] != '\\' || !canonical_escapes.contains(text_[end + 1])) return respelled_literal(at);
  }
  const std::size_t after_quote = ++end;
  std::string_view language;
  std::string_view datatype;
  if (!literal_suffix(end, language, datatype)) return {};
  if (datatype == xsd_string_term) return between(std::exchange(at, end), after_quote);
  const bool datatype_has_escapes = !datatype.empty() && datatype.data() != &text_[after_quote + 2];
  if (datatype_has_escapes || std::ranges::any_of(language, is_upper)) return respelled_literal(at);
  return between(std::exchange(at, end), end);
}

[[gnu::noinline]] std::string_view LineScanner::respelled_literal(std::size_t& at) {
  spelling_ = '"';
  for (++at; text_[at] != '"';) {
    if (text_[at] != '\\') {
      if (is_line_end(text_[at])) return {};
      const std::size_t stop = literal_stops_.next(at);
      if (stop == at) {
        append_literal_character(spelling_, text_[at++]);
      } else {
        spelling_ += between(std::exchange(at, stop), stop);
      }
    } else if (const std::optional<CodePoint> escape = numeric_escape(between(at, text_.size()))) {
      if (!is_scalar_value(escape->value)) return {};
      append_literal_character(spelling_, escape->value);
      at += escape->length;
    } else {
      const char escaped = text_[at + 1];
      if (escaped != '\'' && !canonical_escapes.contains(escaped)) return {};
      spelling_ += between(escaped == '\'' ? at + 1 : at, at + 2);
      at += 2;
    }
  }
  spelling_ += '"';
  std::string_view language;
  std::string_view datatype;
  if (!literal_suffix(++at, language, datatype)) return {};
  append_literal_suffix(spelling_, language, datatype);
  return batch_->store(spelling_);
}

inline bool LineScanner::end_of_line(std::size_t& at) const {
  if (text_[at] != '\n') [[unlikely]] {
    skip_blanks(at);
    if (text_[at] == '#') {
      while (!is_line_end(text_[at])) at = literal_stops_.next(at + 1);
    }
    if (!is_line_end(text_[at])) return false;
    if (text_.substr(at).starts_with("\r\n")) ++at;
  }
  ++at;
  return true;
}

// Reads up to the full stop.
inline bool LineScanner::statement(std::size_t& at, Quad& quad) {
  const std::size_t begin = at;
  const auto resource = [&] { return text_[at] == '<' ? iri(at) : blank_node(at); };
  if ((quad.subject = resource()).empty()) return false;
  skip_blanks(at);
  if (text_[at] != '<' || (quad.predicate = iri(at)).empty()) return false;
  skip_blanks(at);
  if ((quad.object = text_[at] == '"' ? literal(at) : resource()).empty()) return false;
  skip_blanks(at);
  if (text_[at] != '.') {
    if (!allows_graphs_ || (quad.graph = resource()).empty()) return false;
    skip_blanks(at);
  }
  return text_[at++] == '.' && (text_is_utf8_ || is_utf8(between(begin, at)));
}

[[gnu::flatten]] LineScanner::Stop LineScanner::scan(std::size_t from, StatementBatch& batch) {
  batch_ = &batch;
  Stop stop{from, 0};
  while (stop.position < text_.size()) {
    std::size_t at = stop.position;
    skip_blanks(at);
    Quad quad;
    const bool has_statement = text_[at] == '<' || text_[at] == '_';
    if ((has_statement && !statement(at, quad)) || !end_of_line(at)) break;
    if (has_statement) batch.add(quad);
    stop = {at, stop.lines + 1};
  }
  return stop;
}

bool LineScanner::takes_statement(std::size_t from, StatementBatch& batch) {
  batch_ = &batch;
  skip_blanks(from);
  Quad quad;
  return statement(from, quad) && end_of_line(from);
}

}  // namespace lodgraph
