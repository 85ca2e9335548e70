// The one spelling of each RDF term, so that two terms are equal exactly when their bytes are.
//
// It is canonical N-Triples: an IRI is absolute and has no escape; a literal escapes only `"`, `\` and control
// characters, has its language tag in lower case, and leaves out xsd:string.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "graph/vocabulary.hpp"
#include "prepare/rdf/byte_marks.hpp"
#include "prepare/rdf/statement_batch.hpp"
#include "runtime/text.hpp"

namespace lodgraph {

constexpr ByteSet escaped_in_literal("\"\\\x7F", ' ');
constexpr ByteSet in_ascii_name("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-.");

// Each returns the end of the up to six bytes that it wrote.
char* write_escape(char* out, char character);
inline char* write_literal_character(char* out, char32_t character) {
  const bool is_escaped = character < 0x80 && escaped_in_literal.contains(static_cast<char>(character));
  return is_escaped ? write_escape(out, static_cast<char>(character)) : write_utf8(out, character);
}

// `datatype` is a term, in angle brackets. It and `language` may be empty.
void append_literal(std::string& out, std::string_view lexical_form, std::string_view language,
                    std::string_view datatype);
void append_literal_suffix(std::string& out, std::string_view language, std::string_view datatype);

// The text of a literal, an IRI without its brackets, or a blank node as it is.
std::string value_of_term(std::string_view term);

// The length of the language tag with which `text` starts; 0 if there is none.
inline std::size_t language_tag_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() && is_letter(text[length])) ++length;
  const auto continues = [&](std::size_t at) {
    return at < text.size() && (is_letter(text[at]) || is_digit(text[at]));
  };
  while (length != 0 && continues(length + 1) && text[length] == '-') {
    for (++length; continues(length);) ++length;
  }
  return length;
}

// Anything but a digit makes the whole value negative.
inline std::int32_t four_hex_digits(const char* text) {
  static constexpr std::array<std::int32_t, 256> values = byte_table([](char c) {
    return is_digit(c) ? c - '0' : to_lower(c) >= 'a' && to_lower(c) <= 'f' ? to_lower(c) - 'a' + 10 : -1;
  });
  const auto digit = [&](std::size_t place) { return values[static_cast<unsigned char>(text[place])]; };
  return digit(0) << 12 | digit(1) << 8 | digit(2) << 4 | digit(3);
}

// The \uXXXX or \UXXXXXXXX with which `text` starts. Its value may be a surrogate, or out of range.
inline std::optional<CodePoint> numeric_escape(std::string_view text) {
  if (text.size() < 6 || text[0] != '\\') return std::nullopt;
  const std::int32_t first = four_hex_digits(&text[2]);
  if (text[1] == 'u' && first >= 0) return CodePoint{static_cast<char32_t>(first), 6};
  if (text[1] != 'U' || text.size() < 10 || (first | four_hex_digits(&text[6])) < 0) return std::nullopt;
  return CodePoint{static_cast<char32_t>(first << 16 | four_hex_digits(&text[6])), 10};
}

constexpr bool is_scalar_value(char32_t value) {
  return value < 0xD800 || (value >= 0xE000 && value <= 0x10FFFF);
}

// Keeps the blank nodes of one file apart from those of the others. The first file's labels stay as they are,
// and the seventh's `_:x` becomes `_:f6_x`. A node without a label is numbered through its file: `_:f6-0`.
class BlankNodeScope {
 public:
  BlankNodeScope() = default;
  BlankNodeScope(std::uint64_t file_number, bool labels_are_shared);

  [[nodiscard]] bool keeps(std::string_view label) const {
    return keeps_labels_ && !(label.size() > 1 && label[0] == 'f' && is_digit(label[1]));
  }
  void append_labelled(std::string& out, std::string_view label) const;
  // For a label that N-Triples may be unable to spell.
  void append_any(std::string& out, std::string_view label) const;
  [[nodiscard]] std::string anonymous_graph(std::uint64_t number) const;

  // Replaces the stand-ins, once it is known how many the earlier blocks of the file have made.
  void name_anonymous_nodes(StatementBatch& batch, std::uint64_t first_number) const;

 private:
  bool keeps_labels_ = true;
  std::string label_prefix_ = "_:f0";
  std::string anonymous_prefix_ = "_:f0-";
};

// A stand-in for the node without a label that is the block's `number`th, counting from 0.
void append_anonymous_node(std::string& out, std::uint32_t number);

}  // namespace lodgraph
