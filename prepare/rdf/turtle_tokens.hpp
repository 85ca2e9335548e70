// The lower half of the lexer (turtle_lexer.hpp): it reads one token at a time, and respells it for Serd.
#pragma once

#include <algorithm>
#include <utility>

#include "prepare/rdf/iri.hpp"
#include "prepare/rdf/terms.hpp"
#include "prepare/rdf/turtle_lexer.hpp"

namespace lodgraph {

constexpr ByteSet string_stop_bytes("\"'\\\r\n", 1);
constexpr ByteSet short_escapes("tbnrf\"'\\");
constexpr std::string_view mended_escape = "\\uD800";
constexpr std::string_view n3_formulas = "N3 with formulas or variables";

// Serd checks which characters beyond ASCII a name may have.
constexpr std::array<bool, 256> in_name = byte_table(
    [](char c) { return !is_ascii(c) || is_letter(c) || is_digit(c) || c == '_' || c == '-' || c == '.'; });

// The source ends where more text could change the reading.
struct Unfinished {};

struct Escape {
  char32_t character;
  std::size_t length;
  bool was_pair;
};

class TurtleTokens {
 public:
  TurtleTokens(std::string_view source, const LexOptions& options, LexedTurtle& result)
      : source_(source), options_(options), result_(result), source_is_utf8_(is_utf8(source)) {}

 protected:
  // --- Reading the source and writing the text. The source is copied in long runs, between the edits.

  // Past the end it is a space if no text follows, and not yet known otherwise.
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    if (at_ + ahead < source_.size()) [[likely]]
      return source_[at_ + ahead];
    if (!options_.is_final) throw Unfinished{};
    return ' ';
  }

  [[nodiscard]] bool looking_at(std::string_view text) const {
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (peek(i) != text[i]) return false;
    }
    return true;
  }

  [[nodiscard]] std::string_view since(std::size_t begin) const { return source_.substr(begin, at_ - begin); }
  [[nodiscard]] std::uint64_t line_at(std::size_t offset) const {
    return count_line_ends(source_.substr(0, offset));
  }

  void replace(std::size_t begin, std::size_t end, std::string_view text) {
    result_.text.append(source_.data() + copied_, begin - copied_).append(text);
    copied_ = end;
  }

  // All up to here is whole.
  void commit() {
    replace(at_, at_, {});
    result_.consumed = at_;
    text_consumed_ = result_.text.size();
  }

  void require_utf8(std::size_t begin) const {
    if (!source_is_utf8_ && !is_utf8(since(begin))) fail<SyntaxError>("the line is not UTF-8");
  }

  [[noreturn]] void unexpected(std::string_view expected) const {
    if (at_ >= source_.size()) throw Unfinished{};
    const std::string_view rest = source_.substr(at_, 200);
    const std::string found = excerpt(rest.substr(0, rest.find_first_of(" \t\r\n")), 40);
    if (expected.empty()) fail<SyntaxError>("unexpected '{}'", found);
    fail<SyntaxError>("expected {}, not '{}'", expected, found);
  }

  // --- Space

  // Returns false at the end of the source.
  bool skip_space() {
    for (; at_ < source_.size(); ++at_) {
      if (source_[at_] == '#') comment();
      if (at_ < source_.size() && !is_space(source_[at_])) return true;
    }
    at_ = source_.size();
    return false;
  }

  void comment() {
    const std::size_t begin = at_;
    while (at_ < source_.size() && !is_line_end(source_[at_])) at_ = result_.string_stops.next(at_ + 1);
    if (at_ == source_.size() && !options_.is_final) throw Unfinished{};
    if (options_.strict) require_utf8(begin);
    replace(begin, at_, " ");
  }

  void skip_space_inside_statement() {
    if (!skip_space()) throw Unfinished{};
  }

  bool start_statement() {
    while (skip_space() && source_.substr(at_).starts_with(byte_order_mark)) {
      replace(at_, at_ + byte_order_mark.size(), {});
      at_ += byte_order_mark.size();
    }
    if (at_ == source_.size() && !options_.is_final && source_.ends_with('\r'))
      throw Unfinished{};  // half a CRLF
    commit();
    return at_ < source_.size();
  }

  // --- Terms

  std::optional<Escape> numeric_escape_here() {
    const auto escape_at = [&](std::size_t ahead) {
      if (peek(ahead) == '\\' && to_lower(peek(ahead + 1)) == 'u')
        (void)peek(ahead + (peek(ahead + 1) == 'u' ? 5 : 9));
      return numeric_escape(source_.substr(std::min(at_ + ahead, source_.size())));
    };
    const std::optional<CodePoint> first = escape_at(0);
    if (!first) return std::nullopt;
    if (is_scalar_value(first->value)) return Escape{first->value, first->length, false};
    const std::optional<CodePoint> second = escape_at(first->length);
    if (options_.strict || first->value >> 10U != 0xD800 >> 10 || !second ||
        second->value >> 10U != 0xDC00 >> 10) {
      fail<SyntaxError>("{} is not a character{}", source_.substr(at_, first->length),
                        first->value <= 0xDFFF ? " but half of a surrogate pair" : "");
    }
    return Escape{0x10000 + ((first->value & 0x3FFU) << 10U | (second->value & 0x3FFU)),
                  first->length + second->length, true};
  }

  // Reads an IRI into `iri_`, decoded, and says whether it was mended.
  bool decoded_iri() {
    if (peek() != '<') unexpected("an IRI");
    if (peek(1) == '<') double_angle_bracket();
    const std::size_t begin = at_++;
    bool mended = false;
    iri_.clear();
    while (at_ < source_.size() && source_[at_] != '>') {
      if (source_[at_] == '<' || is_line_end(source_[at_])) {
        if (since(begin).starts_with("<= ")) fail<UnsupportedSyntax>("{}", n3_formulas);
        fail<SyntaxError>("the IRI {} has no closing '>'", excerpt(trimmed(since(begin))));
      }
      if (const std::optional<Escape> escape = numeric_escape_here()) {
        append_utf8(iri_, escape->character);
        mended |= escape->was_pair;
        at_ += escape->length;
      } else {
        const std::size_t from = std::exchange(at_, result_.iri_stops.next(at_ + 1));
        iri_ += since(from);
      }
    }
    if (at_ == source_.size()) throw Unfinished{};
    ++at_;
    require_utf8(begin);
    return mend_iri(iri_, options_.strict) || mended;
  }

  // <<http://example.org/a>> is a slip of the pen and <<<<<<< a merge conflict, not a triple term.
  [[noreturn]] void double_angle_bracket() {
    const std::size_t stop = result_.iri_stops.next(at_ + 2);
    if (stop == source_.size()) throw Unfinished{};
    if (source_[stop] == '>' || looking_at("<<<<<<< ")) unexpected({});
    fail<UnsupportedSyntax>("{} with triple terms", rdf_1_2);
  }

  void iri() {
    const std::size_t begin = at_;
    const std::size_t stop = result_.iri_stops.next(at_ + 1);
    if (stop < source_.size() && source_[stop] == '>' && has_scheme(source_.substr(begin + 1, stop - begin))) {
      at_ = stop + 1;
      return require_utf8(begin);
    }
    bool mended = decoded_iri();
    if (!options_.base.empty() && !has_scheme(iri_)) {
      if (options_.strict) fail<SyntaxError>("the IRI <{}> is relative", excerpt(iri_));
      iri_ = resolved(options_.base, iri_);
      mended = true;
    }
    if (is_keyword(iri_)) iri_.insert(0, "./");
    replace(begin, at_, "<");
    result_.text.append(iri_).append(mended ? mended_escape : "").append(">");
  }

  static bool is_keyword(std::string_view word) {
    if (word.size() > 6) return false;
    const std::string lower = to_lower(word);
    return lower == "base" || lower == "prefix" || lower == "graph";
  }

  // Returns whether it joined a surrogate pair.
  bool escape_in_string() {
    const std::optional<Escape> escape = numeric_escape_here();
    if (!escape) {
      if (!short_escapes.contains(peek(1))) {
        if (at_ + 1 == source_.size()) throw Unfinished{};
        fail<SyntaxError>("'\\{}' is not an escape", printable(source_.substr(at_ + 1, 1)));
      }
      at_ += 2;
      return false;
    }
    if (escape->was_pair) {
      replace(at_, at_ + escape->length, {});
      append_utf8(result_.text, escape->character);
    }
    at_ += escape->length;
    return escape->was_pair;
  }

  void string() {
    const std::size_t begin = at_;
    const char quote = peek();
    const bool is_long = peek(1) == quote && peek(2) == quote;
    const std::size_t quotes = is_long ? 3 : 1;
    result_.is_beyond_line_syntax |= is_long || quote == '\'';
    bool mended = false;
    for (at_ += quotes;;) {
      at_ = result_.string_stops.next(at_);
      if (at_ == source_.size()) throw Unfinished{};
      const char c = source_[at_];
      if (c == '\\') {
        mended |= escape_in_string();
        continue;
      }
      if (c == quote && (!is_long || (peek(1) == quote && peek(2) == quote))) break;
      if (is_line_end(c) && !is_long)
        fail<SyntaxError>("the string {} has no closing quote", excerpt(since(begin), 40));
      if (c == quote) replace(at_, at_, "\\");
      if (c == '\0') replace(at_, at_ + 1, "\\u0000");
      ++at_;
    }
    if (mended) replace(at_, at_, mended_escape);
    at_ += quotes;
    require_utf8(begin);
  }

  // Drops the space before the next token, if that starts with one of `firsts`.
  bool join_next_if(std::string_view firsts) {
    if (!is_space(peek()) && peek() != '#') return firsts.contains(source_.substr(at_, 1));
    const std::size_t begin = at_;
    const std::size_t text_size = result_.text.size() + (at_ - copied_);
    skip_space_inside_statement();
    if (!firsts.empty() && !firsts.contains(source_.substr(at_, 1))) return false;
    replace(std::max(begin, copied_), at_, {});
    result_.text.resize(text_size);
    return true;
  }

  void literal() {
    string();
    if (!join_next_if("@^")) return;
    if (looking_at("^^")) {
      at_ += 2;
      join_next_if({});
      return peek() == '<' ? iri() : name_in_statement();
    }
    const std::size_t begin = at_;
    if (peek() == '^') unexpected("'^^'");
    for (++at_; is_letter(peek()) || is_digit(peek()) || peek() == '-' || peek() == '_';) ++at_;
    const std::string_view tag = since(begin + 1);
    if (tag.ends_with("--ltr") || tag.ends_with("--rtl"))
      fail<UnsupportedSyntax>("{} with text directions", rdf_1_2);
    if (tag.empty() || language_tag_length(tag) != tag.size())
      fail<SyntaxError>("'@{}' is not a language tag", excerpt(tag));
  }

  void skip_name_characters() {
    while (at_ < source_.size() && in_name[static_cast<unsigned char>(source_[at_])]) ++at_;
  }

  // A name cannot end in a full stop, unless that is escaped.
  void give_back_full_stops(std::size_t limit) {
    while (at_ > limit && source_[at_ - 1] == '.') --at_;
  }

  void blank_node_label() {
    if (!looking_at("_:")) unexpected({});
    const std::size_t label = at_ += 2;
    const char first = peek();
    if (!in_name[static_cast<unsigned char>(first)] || first == '-' || first == '.')
      unexpected("a blank node's label");
    skip_name_characters();
    (void)peek();
    give_back_full_stops(label);
    require_utf8(label);
    const char32_t start = decode_utf8(&source_[label]).value;
    if (start == 0xB7 || (start >= 0x300 && start <= 0x36F) || start == 0x203F || start == 0x2040) {
      fail<SyntaxError>("a blank node's label cannot start as '{}' does", excerpt(since(label)));
    }
    replace(label, label, {&label_mark, 1});
  }

  // Reads a prefixed name or a bare word, and says whether it was the former.
  bool name() {
    const std::size_t begin = at_;
    skip_name_characters();
    std::size_t fixed = begin;
    const bool has_prefix = peek() == ':';
    if (has_prefix) {
      fixed = ++at_;
      if (peek() != '.' && peek() != '-') skip_name_characters();
      while (peek() == ':' || peek() == '%' || peek() == '\\') {
        if (peek() == '\\' && !is_space(peek(1)) && peek(1) != '\0') ++at_;
        fixed = ++at_;
        skip_name_characters();
      }
    }
    give_back_full_stops(fixed);
    require_utf8(begin);
    return has_prefix;
  }

  void name_in_statement() {
    const std::size_t begin = at_;
    result_.is_beyond_line_syntax = true;
    const bool has_prefix = name();
    const std::string_view word = since(begin);
    if (has_prefix) {
      if (word.front() == prefix_mark || word.starts_with("true") || word.starts_with("false")) {
        replace(begin, begin, {&prefix_mark, 1});
      }
    } else if (word != "a" && word != "true" && word != "false") {
      if (at_ < source_.size()) at_ = begin;
      unexpected({});
    }
  }

  void number() {
    const auto digits = [&] {
      const std::size_t begin = at_;
      while (is_digit(peek())) ++at_;
      return at_ != begin;
    };
    const auto exponent_at = [&](std::size_t ahead) {
      const bool is_signed = to_lower(peek(ahead)) == 'e' && (peek(ahead + 1) == '+' || peek(ahead + 1) == '-');
      return to_lower(peek(ahead)) == 'e' && is_digit(peek(ahead + (is_signed ? 2 : 1)));
    };
    if (peek() == '+' || peek() == '-') ++at_;
    bool has_digits = digits();
    if (peek() == '.' && (is_digit(peek(1)) || (has_digits && exponent_at(1)))) {
      ++at_;
      has_digits |= digits();
    }
    if (!has_digits) unexpected("a digit");
    if (exponent_at(0)) {
      at_ += 2;
      digits();
    }
  }

  std::string_view source_;
  const LexOptions& options_;
  LexedTurtle& result_;
  bool source_is_utf8_;
  std::size_t at_ = 0;
  std::size_t copied_ = 0;         // how much of the source is in the text
  std::size_t text_consumed_ = 0;  // how much of the text is whole
  std::string iri_;
};

}  // namespace lodgraph
