#include "query/stream/time.hpp"

#include <algorithm>
#include <ctime>

#include "query/values/date_time.hpp"
#include "runtime/error.hpp"
#include "runtime/text.hpp"

namespace lodgraph::query {
namespace {

constexpr Time one_second = 1'000'000;
constexpr Time one_day = 86'400 * one_second;
// No sum of a few times and durations then overflows.
constexpr int last_year = 9999;
constexpr Time longest_duration = Time{366} * last_year * one_day;

// 2024-01-01 00:10+0100 becomes 2024-01-01T00:10:00+01:00.
std::string as_xsd_spells_it(std::string_view typed) {
  constexpr std::size_t date_end = 10;
  constexpr std::size_t minutes_end = 16;
  std::string text(trimmed(typed));
  if (text.size() < minutes_end || !"Tt "sv.contains(text.substr(date_end, 1))) return text;
  text[date_end] = 'T';
  std::erase(text, ' ');
  std::ranges::replace(text, ',', '.');
  std::ranges::replace(text, 'z', 'Z');
  if (text.ends_with("UTC")) text.replace(text.size() - 3, 3, "Z");
  if (text.size() == minutes_end || (text.size() > minutes_end && text[minutes_end] != ':'))
    text.insert(minutes_end, ":00");
  const std::size_t zone = text.find_first_of("+-", minutes_end);
  if (zone != std::string::npos && text.size() == zone + 3) text += "00";
  if (zone != std::string::npos && text.size() == zone + 5) text.insert(zone + 3, ":");
  return text;
}

}  // namespace

std::optional<Time> parse_time(std::string_view text) {
  std::optional<DateTime> time = parse_date_time(text);
  if (!time) time = parse_date_time(as_xsd_spells_it(text));
  if (!time) time = parse_date_time(trimmed(text), false);
  if (!time || time->year < 0 || time->year > last_year) return std::nullopt;
  constexpr Fixed microsecond = fixed_one / one_second;
  const auto whole = static_cast<Time>(time->instant / microsecond);
  return whole + (whole * microsecond < time->instant ? 1 : 0);
}

Time parse_duration(std::string_view text) {
  std::string lower = to_lower(trimmed(text));
  std::ranges::replace(lower, ',', '.');
  std::string_view rest = lower;
  const auto take = [&](char c) { return rest.starts_with(c) && (rest.remove_prefix(1), true); };
  Fixed total = 0;  // seconds
  const auto add_part = [&](char unit, Time length) {
    const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789."));
    const std::optional<Number> number = parse_number(digits, NumberType::decimal);
    if (!number || !rest.substr(digits.size()).starts_with(unit)) return;
    if (length == 0) fail("'{}' has no fixed length; write days as P30D, and minutes as PT1M", printable(text));
    total += std::min<Fixed>(number->fixed, 2 * longest_duration / length * fixed_one) * (length / one_second);
    rest.remove_prefix(digits.size() + 1);
  };
  if (take('p')) {
    for (const auto& [unit, length] : {std::pair('y', Time{0}), {'m', 0}, {'w', 7 * one_day}, {'d', one_day}})
      add_part(unit, length);
    if (take('t')) {
      for (const auto& [unit, seconds] : {std::pair('h', 3600), {'m', 60}, {'s', 1}})
        add_part(unit, seconds * one_second);
    }
  }
  if (!rest.empty() || std::ranges::none_of(lower, is_digit) || lower.ends_with('t'))
    fail("'{}' is not a duration, such as PT30S, PT10M or P1DT12H", printable(text));
  constexpr Fixed microsecond = fixed_one / one_second;
  if (total % microsecond != 0 || total / microsecond > longest_duration)
    fail("'{}' is past the limits of a duration: whole microseconds, and 10,000 years", printable(text));
  return static_cast<Time>(total / microsecond);
}

std::string time_text(Time time) {
  const Time fraction = (time % one_second + one_second) % one_second;
  const std::time_t seconds = (time - fraction) / one_second;
  std::tm parts{};
  gmtime_r(&seconds, &parts);
  std::string text =
      fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:06}", parts.tm_year + 1900, parts.tm_mon + 1,
                  parts.tm_mday, parts.tm_hour, parts.tm_min, parts.tm_sec, fraction);
  text.erase(fraction == 0 ? text.find('.') : text.find_last_not_of('0') + 1);
  return text + 'Z';
}

}  // namespace lodgraph::query
