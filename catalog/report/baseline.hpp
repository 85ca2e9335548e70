// A table of measures that was published earlier, such as that of the study of 2017.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/report/written_number.hpp"

namespace lodgraph::report {

struct BaselineRow {
  std::string id;
  std::string name;  // several rows may have one
  std::string domain;
  std::map<std::string, WrittenNumber, std::less<>> values;
};

struct Baseline {
  std::string name;  // of the file
  std::vector<BaselineRow> rows;
  std::size_t rows_left_out = 0;  // totals, and those without a name or any number
};

// From CSV with a column `name` and a column for any of `measures`. The messages leave it to the caller to name
// the file.
Baseline read_baseline(std::string_view text, const std::vector<std::string>& measures);

// Of the rows that have the measure, the percentage below `value`. Those that equal it as far as their digits
// go count half.
std::optional<double> percentile_in(const Baseline& baseline, std::string_view measure, double value);

// Whether `value` could have been written as `published`.
bool agrees_with(const WrittenNumber& published, double value);

}  // namespace lodgraph::report
