#pragma once

#include <optional>
#include <string_view>

#include "query/values/number.hpp"

namespace lodgraph::query {

// An xsd:dateTime, or the start of an xsd:date. Without a time zone it is taken for UTC.
struct DateTime {
  int year = 0;
  int month = 0;
  int day = 0;
  int hour = 0;
  int minute = 0;
  Fixed second = 0;
  Fixed instant = 0;  // seconds from the Unix epoch
};

std::optional<DateTime> parse_date_time(std::string_view text, bool has_time = true);

}  // namespace lodgraph::query
