#include "runtime/text.hpp"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <array>
#include <bit>
#include <clocale>
#include <cmath>
#include <ctime>
#include <cwctype>
#include <numeric>
#include "runtime/error.hpp"

namespace lodgraph {
namespace {

unsigned utf8_length(char lead) { return std::max(1, std::countl_one(static_cast<unsigned char>(lead))); }

bool is_utf8_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80; }

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::ranges::iota(row, 0);
  for (const char c : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t substituted = diagonal + (to_lower(c) == to_lower(to[i - 1]) ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({substituted, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

// The library's call is most of the work, so the first plane gets a table.
template <wint_t (*Mapping)(wint_t, locale_t)>
std::string_view in_unicode_case(std::string_view text, std::string& buffer) {
  static auto* const unicode = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  if (unicode == nullptr) fail_with_errno("load", "the locale C.UTF-8");
  static const std::vector<char32_t> common = [] {
    std::vector<char32_t> table(0x10000);
    for (char32_t character = 0; character < table.size(); ++character)
      table[character] = Mapping(character, unicode);
    return table;
  }();
  if (buffer.size() < 2 * text.size()) buffer.resize(2 * text.size());  // two bytes may become three
  char* out = buffer.data();
  while (!text.empty()) {
    const auto [character, length] = decode_utf8(text.data());
    out = write_utf8(out, character < common.size() ? common[character] : Mapping(character, unicode));
    text.remove_prefix(length);
  }
  return {buffer.data(), out};
}

}  // namespace

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::contains(words, word);
}

bool is_utf8(std::string_view text) { return simdjson::validate_utf8(text.data(), text.size()); }

std::size_t utf8_prefix_length(std::string_view text) {
  if (is_utf8(text)) return text.size();
  std::size_t length = 0;
  while (is_ascii(text[length]) || is_utf8(text.substr(length, utf8_length(text[length])))) {
    length += utf8_length(text[length]);
  }
  return length;
}

CodePoint decode_utf8(const char* text) {
  const unsigned length = utf8_length(*text);
  char32_t value = static_cast<unsigned char>(*text) & (0xFFU >> length);
  for (unsigned i = 1; i < length; ++i) value = value << 6U | (static_cast<unsigned char>(text[i]) & 0x3FU);
  return {value, length};
}

std::string_view in_lower_case(std::string_view text, std::string& buffer) {
  if (buffer.size() < text.size()) buffer.resize(text.size());
  char* const out = buffer.data();
  unsigned char all_bits = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    all_bits |= static_cast<unsigned char>(text[i]);
    out[i] = to_lower(text[i]);
  }
  return all_bits < 0x80 ? std::string_view(out, text.size()) : in_unicode_case<::towlower_l>(text, buffer);
}

std::string_view in_upper_case(std::string_view text, std::string& buffer) {
  return in_unicode_case<::towupper_l>(text, buffer);
}

std::uint64_t count_line_ends(std::string_view text) {
  // Counting in a byte lets the compiler use every vector lane.
  std::uint64_t count = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view part = rest.substr(0, 240);
    std::uint8_t in_part = 0;
    for (const char c : part) in_part = static_cast<std::uint8_t>(in_part + (c == '\n' ? 1 : 0));
    count += in_part;
    rest.remove_prefix(part.size());
  }
  for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1)) {
    if (at + 1 == text.size() || text[at + 1] != '\n') ++count;
  }
  return count;
}

namespace {

// Of the text before the first such byte. Stretches without one are tested whole, which the compiler
// vectorises.
std::size_t length_before(std::string_view text, auto is_wanted) {
  constexpr std::size_t stretch = 16;
  std::size_t at = 0;
  for (; at + stretch <= text.size(); at += stretch) {
    std::uint8_t found = 0;
#pragma GCC unroll 1
    for (std::size_t i = 0; i < stretch; ++i) found |= static_cast<std::uint8_t>(is_wanted(text[at + i]));
    if (found != 0) break;
  }
  return std::find_if(text.begin() + at, text.end(), is_wanted) - text.begin();
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown(text.substr(0, length_before(text, [](char c) { return c < ' ' || c > '~'; })));
  for (text.remove_prefix(shown.size()); !text.empty();) {
    std::string_view character = text.substr(0, utf8_length(text.front()));
    const char32_t value =
        is_ascii(text.front()) || is_utf8(character) ? decode_utf8(character.data()).value : 0;
    if (value < 0x20 || (value >= 0x7F && value < 0xA0)) {
      character = character.substr(0, 1);
      shown += fmt::format("\\x{:02X}", static_cast<unsigned char>(character.front()));
    } else {
      shown += character;
    }
    text.remove_prefix(character.size());
  }
  return shown;
}

std::string excerpt(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return printable(text);
  while (limit > 0 && is_utf8_continuation(text[limit])) --limit;
  return printable(text.substr(0, limit)) + "...";
}

std::string xml_escaped(std::string_view text) {
  std::string escaped;
  escaped.reserve(text.size() + 16);
  while (true) {
    const std::size_t plain =
        length_before(text, [](char c) { return c == '&' || c == '<' || c == '>' || c == '"'; });
    escaped.append(text.data(), plain);
    if (plain == text.size()) return escaped;
    const char c = text[plain];
    escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&quot;";
    text.remove_prefix(plain + 1);
  }
}

std::string human_bytes(std::uint64_t bytes) {
  if (bytes < 1024) return fmt::format("{} B", bytes);
  const int power = (std::bit_width(bytes) - 1) / 10;
  return fmt::format("{:.4g} {}iB", std::round(std::ldexp(static_cast<double>(bytes), -10 * power) * 10) / 10,
                     " KMGTPE"[power]);
}

std::string human_count(double count) {
  if (count < 1e4) return fmt::format("{:.0f}", count);
  if (count < 1e6) return fmt::format("{:.0f} k", count / 1e3);
  return count < 1e9 ? fmt::format("{:.1f} M", count / 1e6) : fmt::format("{:.2f} G", count / 1e9);
}

std::string human_duration(double seconds) {
  if (seconds < 10) return fmt::format("{:.2g} s", std::round(seconds * 100) / 100);
  const long whole = std::lround(seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

std::string utc_now() { return utc_time(static_cast<double>(std::time(nullptr))); }

std::string utc_time(double unix_seconds) {
  const auto time = static_cast<std::time_t>(unix_seconds);
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", gmtime_r(&time, &parts))};
}

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string did_you_mean(std::string_view word, const std::vector<std::string>& candidates) {
  if (candidates.empty()) return {};
  const auto nearest = std::ranges::min_element(
      candidates, {}, [&](const std::string& other) { return edit_distance(word, other); });
  const bool is_alike =
      2 * edit_distance(word, *nearest) <= std::max(word.size(), nearest->size()) || nearest->contains(word);
  if (is_alike) return fmt::format("; did you mean '{}'?", *nearest);
  constexpr std::size_t most_to_list = 20;
  return candidates.size() > most_to_list ? "" : fmt::format("; there are: {}", fmt::join(candidates, ", "));
}

}  // namespace lodgraph
