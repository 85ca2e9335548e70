#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lodgraph::query {

// Microseconds, from the Unix epoch where it is a point in time.
using Time = std::int64_t;
constexpr Time never = INT64_MAX;
constexpr Time long_ago = INT64_MIN / 2;

// An xsd:dateTime or an xsd:date, also as ISO 8601 and RFC 3339 spell them. Without a zone it is UTC. It is
// rounded up, which keeps it on its side of every close.
std::optional<Time> parse_time(std::string_view text);
// By ISO 8601, in any case. Otherwise an Error, as for months and years, which have no fixed length.
Time parse_duration(std::string_view text);
// In UTC: 2024-01-01T00:10:00Z.
std::string time_text(Time time);

// The closes of one window.
struct Schedule {
  Time range = 0;
  Time step = 0;
  Time origin = 0;

  [[nodiscard]] Time first_close_from(Time time) const {
    const Time past = (time - origin) % step;
    return time - past + (past > 0 ? step : 0);
  }
  [[nodiscard]] Time last_close_until(Time time) const { return first_close_from(time + 1) - step; }
};

// An event is in the window at the closes from `enters` up to, but without, `leaves`.
struct Stay {
  Time enters;
  Time leaves;

  auto operator<=>(const Stay&) const = default;
};

inline Stay stay_in(const Schedule& window, Time event) {
  return {window.first_close_from(event), window.first_close_from(event + window.range)};
}

}  // namespace lodgraph::query
