#include "query/values/date_time.hpp"

#include <algorithm>
#include <chrono>

#include "runtime/text.hpp"

namespace lodgraph::query {
namespace {

class DateReader {
 public:
  explicit DateReader(std::string_view text) : rest_(text) {}

  bool take(char c) { return rest_.starts_with(c) && (rest_.remove_prefix(1), true); }
  [[nodiscard]] bool is_whole() const { return is_good_ && rest_.empty(); }

  // Of two digits.
  int field(char before, int most) {
    if ((before != 0 && !take(before)) || rest_.size() < 2 || !is_digit(rest_[0]) || !is_digit(rest_[1]))
      return is_good_ = false, 0;
    const int value = 10 * (rest_[0] - '0') + (rest_[1] - '0');
    rest_.remove_prefix(2);
    is_good_ &= value <= most;
    return value;
  }

  int digits(std::size_t least, std::size_t most) {
    int value = 0;
    std::size_t count = 0;
    for (; count < std::min(most, rest_.size()) && is_digit(rest_[count]); ++count)
      value = 10 * value + (rest_[count] - '0');
    is_good_ &= count >= least;
    rest_.remove_prefix(count);
    return value;
  }

  // Digits past the 18th are dropped.
  Fixed fraction() {
    if (!take('.')) return 0;
    is_good_ &= !rest_.empty() && is_digit(rest_.front());
    std::int64_t value = 0;
    for (auto unit = static_cast<std::int64_t>(fixed_one); !rest_.empty() && is_digit(rest_.front());
         rest_.remove_prefix(1))
      value += (rest_.front() - '0') * (unit /= 10);
    return value;
  }

  int zone_minutes() {
    const int sign = take('+') ? 1 : take('-') ? -1 : 0;
    if (sign == 0) return take('Z'), 0;
    const int hours = field(0, 14);
    return sign * (60 * hours + field(':', 59));
  }

 private:
  std::string_view rest_;
  bool is_good_ = true;
};

}  // namespace

[[gnu::flatten]] std::optional<DateTime> parse_date_time(std::string_view text, bool has_time) {
  namespace calendar = std::chrono;
  constexpr int years_per_cycle = 400;
  constexpr std::int64_t days_per_cycle = 146'097;
  DateReader reader(text);
  DateTime time;
  const int sign = reader.take('-') ? -1 : 1;
  time.year = sign * reader.digits(4, 9);
  time.month = reader.field('-', 12);
  time.day = reader.field('-', 31);
  if (has_time) {
    time.hour = reader.field('T', 24);
    time.minute = reader.field(':', 59);
    time.second = reader.field(':', 59) * fixed_one;
    time.second += reader.fraction();
  }
  const int zone = reader.zone_minutes();
  // The library's years end at 32,767, and the calendar repeats itself.
  const calendar::year_month_day date = calendar::year(time.year % years_per_cycle) / time.month / time.day;
  if (!reader.is_whole() || !date.ok() || (time.hour == 24 && (time.minute != 0 || time.second != 0)))
    return std::nullopt;
  const std::int64_t days =
      calendar::sys_days(date).time_since_epoch().count() + time.year / years_per_cycle * days_per_cycle;
  const std::int64_t seconds = ((days * 24 + time.hour) * 60 + time.minute - zone) * 60;
  time.instant = seconds * fixed_one + time.second;
  if (time.hour != 24) return time;
  const calendar::year_month_day next = calendar::sys_days(date) + calendar::days(1);
  return DateTime{.year = time.year + static_cast<int>((next.year() - date.year()).count()),
                  .month = static_cast<int>(unsigned{next.month()}),
                  .day = static_cast<int>(unsigned{next.day()}),
                  .instant = time.instant};
}

}  // namespace lodgraph::query
