#include "cmd/quantities.hpp"

#include <charconv>
#include <cmath>

#include "query/stream/time.hpp"
#include "runtime/error.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

struct Quantity {
  double number = NAN;
  std::string unit;  // in lower case
};

Quantity split_quantity(const std::string& text) {
  Quantity quantity;
  quantity.unit =
      to_lower(trimmed(std::from_chars(text.data(), text.data() + text.size(), quantity.number).ptr));
  return quantity;
}

double iso_seconds(const std::string& text) try {
  return static_cast<double>(query::parse_duration(text)) / 1e6;
} catch (const Error& error) {
  throw UsageError(error.what());
}

std::string seconds_as_number(const std::string& text, bool may_be_zero) {
  const auto [number, unit] = split_quantity(text);
  const double seconds = unit.starts_with('p') ? iso_seconds(text)
                                               : number * (unit == "ms"                    ? 0.001
                                                           : is_one_of(unit, {"", "s"})    ? 1
                                                           : is_one_of(unit, {"m", "min"}) ? 60
                                                           : unit == "h"                   ? 3600
                                                           : unit == "d"                   ? 86400
                                                                                           : NAN);
  if (!((seconds > 0 || (seconds == 0 && may_be_zero)) && seconds < 1e9))
    fail<UsageError>("'{}' is not a time, such as 90, 30m or 2h", printable(text));
  return fmt::format("{}", seconds);
}

}  // namespace

double parse_fraction(const std::string& text) {
  const auto [number, unit] = split_quantity(text);
  const double fraction = unit == "%" ? number / 100 : unit.empty() ? number : 0;
  if (!(fraction > 0 && fraction <= 1))
    fail<UsageError>("'{}' is not a fraction above 0 and up to 1, such as 0.1 or 10%", printable(text));
  return fraction;
}

std::string size_as_number(const std::string& text) {
  auto [number, unit] = split_quantity(text);
  if (unit.ends_with('b')) unit.resize(unit.size() - (unit.ends_with("ib") ? 2 : 1));
  const std::size_t power = unit.empty() ? 0 : std::string_view("bkmgtp").find(unit);
  const double bytes =
      unit.size() > 1 || power == std::string::npos ? 0 : std::ldexp(number, 10 * static_cast<int>(power));
  if (!(bytes >= 1 && bytes < 0x1p63))
    fail<UsageError>("'{}' is not a size, such as 512M or 8G", printable(text));
  return std::to_string(static_cast<std::uint64_t>(bytes));
}

std::string time_as_number(const std::string& text) { return seconds_as_number(text, false); }
std::string time_or_zero_as_number(const std::string& text) { return seconds_as_number(text, true); }
std::string fraction_as_number(const std::string& text) { return fmt::format("{}", parse_fraction(text)); }

}  // namespace lodgraph
