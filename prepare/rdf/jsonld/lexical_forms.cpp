#include "prepare/rdf/jsonld/lexical_forms.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "prepare/rdf/terms.hpp"

namespace lodgraph::jsonld {
namespace {

constexpr int most_integer_digits = 21;
constexpr double least_with_exponent = 1e21;

double double_of(std::string_view source) {
  double value = 0;  // stays if the number is too small
  std::from_chars(source.data(), source.data() + source.size(), value);
  return value;
}

struct Scientific {
  std::string mantissa;
  int exponent = 0;
};

// Without a precision, in the fewest digits that tell the value from all others.
Scientific scientific(double value, auto... precision) {
  std::array<char, 32> text{};
  char* const end =
      std::to_chars(text.begin(), text.end(), value, std::chars_format::scientific, precision...).ptr;
  char* const mark = std::find(text.begin(), end, 'e');
  return {{text.begin(), mark}, std::stoi(std::string(mark + 1, end))};
}

// As ECMAScript writes it.
std::string json_number(double value) {
  if (value == 0) return "0";
  if (value < 0) return "-" + json_number(-value);
  auto [digits, exponent] = scientific(value);
  if (exponent >= most_integer_digits || exponent < -6) return fmt::format("{}e{:+}", digits, exponent);
  std::erase(digits, '.');
  if (exponent < 0) return "0." + std::string(-exponent - 1, '0') + digits;
  const std::size_t whole_digits = exponent + 1;
  if (digits.size() > whole_digits) return digits.insert(whole_digits, ".");
  return digits.append(whole_digits - digits.size(), '0');
}

void append_json_string(std::string& out, std::string_view text) {
  out += '"';
  for (const char c : text) {
    if (escaped_in_literal.contains(c) && c != '\x7F') {
      std::array<char, 6> escape{};
      out += to_lower({escape.data(), write_escape(escape.data(), c)});
    } else {
      out += c;
    }
  }
  out += '"';
}

// UTF-16 puts U+E000 to U+FFFF after the characters beyond them. In UTF-8 they start with EE and EF.
bool is_before_in_utf16(std::string_view one, std::string_view other) {
  const auto rank = [](char c) {
    return static_cast<unsigned char>(c) + (c == '\xEE' || c == '\xEF' ? 256 : 0);
  };
  return std::ranges::lexicographical_compare(one, other, {}, rank, rank);
}

void append_canonical(std::string& out, const Json& value) {
  if (value.is_string()) return append_json_string(out, value.text);
  if (value.is_scalar()) {
    out += value.is_number() ? json_number(double_of(value.text)) : std::string(value.text);
    return;
  }
  std::vector<const Json*> children;
  for (const Json& child : value.children()) children.push_back(&child);
  if (value.is_object()) std::ranges::stable_sort(children, is_before_in_utf16, &Json::key);
  out += value.is_object() ? '{' : '[';
  for (const Json* child : children) {
    if (child != children.front()) out += ',';
    if (value.is_object()) {
      append_json_string(out, child->key);
      out += ':';
    }
    append_canonical(out, *child);
  }
  out += value.is_object() ? '}' : ']';
}

}  // namespace

NumberForm number_form(std::string_view source, bool as_double) {
  const std::string_view digits = source.substr(source.starts_with('-') ? 1 : 0);
  // These keep the digits that a double would lose.
  if (!as_double && digits.size() <= most_integer_digits && std::ranges::all_of(digits, is_digit))
    return {std::string(digits == "0" ? digits : source)};
  const double value = double_of(source);
  if (!as_double && value == std::trunc(value) && std::abs(value) < least_with_exponent)
    return {fmt::format("{:.0f}", value == 0 ? 0 : value)};
  auto [mantissa, exponent] = scientific(value, 15);
  while (mantissa.ends_with('0') && !mantissa.ends_with(".0")) mantissa.pop_back();
  return {fmt::format("{}E{}", mantissa, exponent), true};
}

std::string canonical_json(const Json& value) {
  std::string text;
  append_canonical(text, value);
  return text;
}

}  // namespace lodgraph::jsonld
