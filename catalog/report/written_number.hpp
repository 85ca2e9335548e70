// Numbers as spreadsheets write them in any country: 1234.5, "1.234,5", "1 234", "3,87E-06".
#pragma once

#include <optional>
#include <string_view>

namespace lodgraph::report {

struct WrittenNumber {
  double value = 0;
  double rounding = 0;  // half a unit of its last digit
};

// Nothing unless `text` is a number with this decimal mark, and with any other marks between groups of three.
std::optional<WrittenNumber> read_number(std::string_view text, char decimal_mark);

}  // namespace lodgraph::report
