#include "catalog/report/written_number.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#include "catalog/import/import.hpp"
#include "runtime/text.hpp"

namespace lodgraph::report {
namespace {

std::optional<double> plain_number(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace

std::optional<WrittenNumber> read_number(std::string_view text, char decimal_mark) {
  double sign = 1;
  for (const std::string_view mark : {"+", "-", "−"}) {
    if (!text.starts_with(mark)) continue;
    text.remove_prefix(mark.size());
    sign = mark == "+" ? 1 : -1;
    break;
  }
  const std::string_view mantissa = text.substr(0, text.find_first_of("eE"));
  const std::string exponent(text.substr(mantissa.size()));
  const std::string_view grouped = mantissa.substr(0, mantissa.find(decimal_mark));
  const std::string_view decimals = mantissa.substr(std::min(grouped.size() + 1, mantissa.size()));
  const std::string whole = without_thousands_marks(grouped);
  const std::string digits = whole + std::string(decimals);
  const bool is_grouped = whole != grouped;
  if (digits.empty() || !std::ranges::all_of(digits, is_digit)) return std::nullopt;
  if (is_grouped && (whole.front() == '0' || !exponent.empty())) return std::nullopt;
  const std::optional<double> value = plain_number(whole + '.' + std::string(decimals) + exponent);
  const std::optional<double> scale = plain_number('1' + exponent);
  if (!value || !scale) return std::nullopt;
  return WrittenNumber{sign * *value, *scale * std::pow(10.0, -static_cast<double>(decimals.size())) / 2};
}

}  // namespace lodgraph::report
