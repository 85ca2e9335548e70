#include "query/sparql/tokens.hpp"

#include <algorithm>
#include <functional>

#include "prepare/rdf/iri.hpp"
#include "prepare/rdf/terms.hpp"
#include "runtime/error.hpp"

namespace lodgraph::query {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";  // as a query that is copied from a page may have

bool is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '_' || !is_ascii(c); }

std::size_t span_of(std::string_view text, auto belongs, std::size_t from = 0) {
  return std::find_if_not(text.begin() + std::min(from, text.size()), text.end(), belongs) - text.begin();
}

std::size_t exponent_end(std::string_view text, std::size_t from) {
  if (from == text.size() || to_lower(text[from]) != 'e') return from;
  const std::size_t digits = from + ("+-"sv.contains(text.substr(from + 1, 1)) ? 2 : 1);
  const std::size_t end = span_of(text, is_digit, digits);
  return end > digits ? end : from;
}

}  // namespace

Tokens::Tokens(std::string_view text, std::string name) : text_(text), name_(std::move(name)), rest_(text) {
  if (!is_utf8(text)) fail_at(utf8_prefix_length(text), "this is not UTF-8");
  if (rest_.starts_with(byte_order_mark)) rest_.remove_prefix(byte_order_mark.size());
  scan();
}

Token Tokens::take() {
  Token token = std::move(next_);
  scan();
  return token;
}

std::string_view Tokens::take_run() {
  rest_ = text_.substr(next_.offset);
  const std::string_view run = rest_.substr(0, rest_.find_first_of(" \t\r\n[](){}#"));
  rest_.remove_prefix(run.size());
  scan();
  return run;
}

void Tokens::expect(std::string_view text) {
  if (accept(text)) return;
  std::string buffer;
  fail_expecting(fmt::format("'{}'", in_upper_case(text, buffer)));
}

void Tokens::fail_at(std::size_t offset, const std::string& message) const {
  const std::string_view before = text_.substr(0, offset);
  const std::string_view line = before.substr(before.find_last_of("\r\n") + 1);
  const auto column = 1 + std::ranges::count_if(line, [](char c) { return (c & 0xC0) != 0x80; });
  throw Error(fmt::format("{}:{}:{}: {}", name_, 1 + count_line_ends(before), column, message), "syntax error");
}

void Tokens::fail_expecting(std::string_view what) const {
  const std::string found =
      next_.kind == Token::Kind::end ? "the end" : "'" + excerpt(source_of(next_), 40) + "'";
  fail_at(next_.offset, fmt::format("expected {}, and found {}", what, found));
}

void Tokens::refuse(const Token& token, std::string_view construct) const {
  std::string buffer;
  fail_at(token.offset, fmt::format("{} is not supported",
                                    construct.empty() ? in_upper_case(token.text, buffer) : construct));
}

void Tokens::take_escape(std::string& out) {
  const std::size_t simple = std::string_view("tbnrf\"'\\").find(rest_.substr(1, 1));
  if (const std::optional<CodePoint> escape = numeric_escape(rest_); escape && is_scalar_value(escape->value)) {
    append_utf8(out, escape->value);
    rest_.remove_prefix(escape->length);
  } else if (rest_.size() > 1 && simple != std::string_view::npos) {
    out += "\t\b\n\r\f\"'\\"[simple];
    rest_.remove_prefix(2);
  } else {
    fail_at(text_.size() - rest_.size(), "this is no escape; a backslash itself is written twice");
  }
}

// False where `<` is a comparison.
bool Tokens::scan_iri() {
  const std::size_t end = span_of(rest_, [](char c) { return c == '\\' || !illegal_in_iri.contains(c); }, 1);
  if (!rest_.substr(end).starts_with('>')) return false;
  next_.kind = Token::Kind::iri;
  for (rest_.remove_prefix(1); rest_.front() != '>';) {
    rest_.front() == '\\' ? take_escape(next_.text) : (next_.text += rest_.front(), rest_.remove_prefix(1));
  }
  rest_.remove_prefix(1);
  if (holds_any(next_.text, illegal_in_iri)) fail_at(next_.offset, "this IRI has an illegal character");
  return true;
}

void Tokens::scan_string() {
  const std::string quotes(rest_.starts_with(std::string(3, rest_.front())) ? 3 : 1, rest_.front());
  next_.kind = Token::Kind::string;
  for (rest_.remove_prefix(quotes.size()); !rest_.starts_with(quotes);) {
    if (rest_.empty() || (quotes.size() == 1 && is_line_end(rest_.front())))
      fail_at(next_.offset, "this string does not end");
    rest_.front() == '\\' ? take_escape(next_.text) : (next_.text += rest_.front(), rest_.remove_prefix(1));
  }
  rest_.remove_prefix(quotes.size());
}

bool Tokens::scan_number() {
  const std::size_t start = "+-"sv.contains(rest_.substr(0, 1)) ? 1 : 0;
  std::size_t end = span_of(rest_, is_digit, start);
  if (rest_.substr(end).starts_with('.')) {
    const std::size_t fraction = span_of(rest_, is_digit, end + 1);
    if (fraction > end + 1 || (end > start && exponent_end(rest_, fraction) != fraction)) end = fraction;
  }
  if (end == start) return false;
  next_.kind = Token::Kind::number;
  next_.text = rest_.substr(0, exponent_end(rest_, end));
  rest_.remove_prefix(next_.text.size());
  return true;
}

// A point can be within a name, and not at its end.
std::string Tokens::take_name(bool is_local) {
  const auto is_hex = [](char c) { return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'f'); };
  std::string name;
  for (std::string_view ahead = rest_; !ahead.empty();) {
    const char c = ahead.front();
    const bool is_escape =
        is_local && c == '\\' && ahead.size() > 1 && "_~.-!$&'()*+,;=/?#@%"sv.contains(ahead.substr(1, 1));
    const bool is_local_part = is_local && (c == ':' || (c == '%' && span_of(ahead, is_hex, 1) >= 3));
    if (!is_escape && !is_local_part && !is_name_character(c) && (name.empty() || (c != '-' && c != '.')))
      break;
    name += ahead[is_escape ? 1 : 0];
    ahead.remove_prefix(is_escape ? 2 : 1);
    if (c != '.') rest_ = ahead;
  }
  const std::size_t points = span_of(rest_, [](char c) { return c == '.'; });
  return name.erase(name.empty() ? 0 : name.size() - points);
}

void Tokens::scan_name() {
  next_.text = take_name(false);
  if (!rest_.starts_with(':')) {
    // `a` is the one word in which case matters, and in `true.` the point is no part of it.
    rest_ = text_.substr(next_.offset + span_of(next_.text, is_name_character));
    next_.text.resize(span_of(next_.text, is_name_character));
    next_.kind = Token::Kind::word;
    if (next_.text != "A") next_.text = to_lower(next_.text);
    return;
  }
  rest_.remove_prefix(1);
  next_.kind = next_.text == "_" ? Token::Kind::blank_node : Token::Kind::prefixed_name;
  next_.text += ':' + take_name(next_.kind == Token::Kind::prefixed_name);
}

void Tokens::scan() {
  while (!rest_.empty() && (is_space(rest_.front()) || rest_.front() == '#'))
    rest_.remove_prefix(rest_.front() == '#' ? span_of(rest_, std::not_fn(is_line_end)) : 1);
  next_ = {Token::Kind::end, {}, text_.size() - rest_.size(), 0};
  if (rest_.empty()) return;
  const char first = rest_.front();
  const std::size_t name_end = span_of(rest_, is_name_character, 1);
  const auto take_as = [&](Token::Kind kind, std::size_t size, std::string text) {
    next_.kind = kind;
    next_.text = std::move(text);
    rest_.remove_prefix(size);
  };
  if (first == '"' || first == '\'') {
    scan_string();
  } else if ((first == '?' || first == '$') && name_end > 1) {
    take_as(Token::Kind::variable, name_end, '?' + std::string(rest_.substr(1, name_end - 1)));
  } else if (first == '%' && name_end > 1 && rest_.substr(name_end).starts_with('%')) {
    take_as(Token::Kind::placeholder, name_end + 1, std::string(rest_.substr(0, name_end + 1)));
  } else if (const std::size_t size = first == '@' ? language_tag_length(rest_.substr(1)) : 0; size != 0) {
    take_as(Token::Kind::language, size + 1, to_lower(rest_.substr(1, size)));
  } else if (!is_digit(first) && (is_name_character(first) || first == ':')) {
    scan_name();
  } else if (!scan_number() && (first != '<' || !scan_iri())) {
    const std::string_view sign =
        rest_.substr(0, is_one_of(rest_.substr(0, 2), {"&&", "||", "!=", "<=", ">=", "^^", "<<"}) ? 2 : 1);
    take_as(Token::Kind::sign, sign.size(), std::string(sign));
  }
  next_.size = text_.size() - rest_.size() - next_.offset;
  refuse_no_break_space();
}

void Tokens::refuse_no_break_space() const {
  if (next_.kind == Token::Kind::string || next_.kind == Token::Kind::iri) return;
  if (const std::size_t space = source_of(next_).find(no_break_space); space != std::string_view::npos)
    fail_at(next_.offset + space, "this is a no-break space; replace it with a plain one");
}

}  // namespace lodgraph::query
