// Small functions on text, for parsers and for messages.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lodgraph {

using namespace std::string_view_literals;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return is_lower(c) || is_upper(c); }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_space(char c) { return is_blank(c) || is_line_end(c); }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

// What `value_of` gives for each byte.
constexpr auto byte_table(auto value_of) {
  std::array<decltype(value_of('a')), 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) table.at(byte) = value_of(static_cast<char>(byte));
  return table;
}

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::string to_lower(std::string_view text);
std::string_view trimmed(std::string_view text);

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);

bool is_utf8(std::string_view text);
// The length of the longest start of `text` that is UTF-8.
std::size_t utf8_prefix_length(std::string_view text);
// Returns the end of the up to four bytes that it wrote.
inline char* write_utf8(char* out, char32_t code_point) {
  const auto continuation = [&](unsigned shift) {
    return static_cast<char>(0x80U | (code_point >> shift & 0x3FU));
  };
  if (code_point < 0x80) {
    *out++ = static_cast<char>(code_point);
    return out;
  }
  if (code_point < 0x800) {
    *out++ = static_cast<char>(0xC0U | code_point >> 6U);
  } else if (code_point < 0x10000) {
    *out++ = static_cast<char>(0xE0U | code_point >> 12U);
    *out++ = continuation(6);
  } else {
    *out++ = static_cast<char>(0xF0U | code_point >> 18U);
    *out++ = continuation(12);
    *out++ = continuation(6);
  }
  *out++ = continuation(0);
  return out;
}

inline void append_utf8(std::string& out, char32_t code_point) {
  std::array<char, 4> bytes{};
  out.append(bytes.data(), write_utf8(bytes.data(), code_point));
}

struct CodePoint {
  char32_t value;
  unsigned length;  // in the text
};
// The character at `text`, which must be UTF-8.
CodePoint decode_utf8(const char* text);

// By Unicode's simple mapping, one character for one. `text` is UTF-8, and the result lies in `buffer`.
std::string_view in_lower_case(std::string_view text, std::string& buffer);
std::string_view in_upper_case(std::string_view text, std::string& buffer);

// LF, CRLF and a lone CR each end one line.
std::uint64_t count_line_ends(std::string_view text);

// Safe to show on a terminal: control characters and bytes that are not UTF-8 become \xNN.
std::string printable(std::string_view text);
// The same, cut to about `limit` bytes.
std::string excerpt(std::string_view text, std::size_t limit = 120);

// For the content of an element or of an attribute in double quotes, in XML or HTML.
std::string xml_escaped(std::string_view text);

std::string human_bytes(std::uint64_t bytes);  // 1.5 GiB
std::string human_count(double count);         // 12.3 M
std::string human_duration(double seconds);    // 2 min 5 s
std::string utc_now();                         // 2017-08-31T12:00:00Z
std::string utc_time(double unix_seconds);
std::string with_commas(std::uint64_t number);
std::string counted(std::uint64_t count, std::string_view noun);  // 1 file, 1,200 files

// "; did you mean 'x'?" for the candidate with the least edit distance. If none is alike, a short list of them
// all.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace lodgraph
