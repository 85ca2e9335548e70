#include "catalog/report/baseline.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "catalog/import/csv_table.hpp"
#include "catalog/import/import.hpp"
#include "runtime/error.hpp"
#include "runtime/text.hpp"

namespace lodgraph::report {
namespace {

struct BaselineColumns {
  std::map<std::string, std::size_t> labels;  // id, name and domain
  std::map<std::string, std::size_t> measures;
};

BaselineColumns columns_of(const Cells& header, const std::map<std::string, std::string>& measure_by_heading) {
  BaselineColumns columns;
  for (std::size_t column = 0; column < header.size(); ++column) {
    const std::string heading = plain_heading(header[column]);
    if (is_one_of(heading, {"name", "dataset", "datasetname"})) columns.labels.emplace("name", column);
    if (is_one_of(heading, {"id", "domain"})) columns.labels.emplace(heading, column);
    if (const auto measure = measure_by_heading.find(heading); measure != measure_by_heading.end())
      columns.measures.emplace(measure->second, column);
  }
  return columns;
}

std::string_view cell_at(const Cells& cells, std::size_t column) {
  return column < cells.size() ? cells[column] : std::string_view();
}

std::string label_in(const Cells& cells, const BaselineColumns& columns, const std::string& label) {
  const auto column = columns.labels.find(label);
  return std::string(column == columns.labels.end() ? "" : cell_at(cells, column->second));
}

bool means_nothing(std::string_view cell) {
  return is_one_of(to_lower(cell), {"", "-", "–", "—", "null", "none", "na", "n/a", "#n/a", "nan", "\\n"});
}

// A remark or a line of units has no figure under any measure.
bool is_dataset(const Cells& cells, const BaselineColumns& columns) {
  const auto is_total = [](const std::string& cell) {
    return is_one_of(to_lower(cell), {"total", "totals", "sum"});
  };
  const std::string name = label_in(cells, columns, "name");
  return !name.empty() && !is_total(name) && !is_total(cells.front()) &&
         std::ranges::any_of(columns.measures, [&](const auto& measure) {
           return std::ranges::any_of(cell_at(cells, measure.second), is_digit);
         });
}

// 1,234 can be read in two ways. These are the decimal marks of the numbers that cannot: those of each
// measure's own column, or if it has none, those of the whole table.
std::map<std::string, std::set<char>> evident_decimal_marks(const std::vector<Cells>& rows,
                                                            const BaselineColumns& columns) {
  std::map<std::string, std::set<char>> marks;
  std::set<char> anywhere;
  for (const auto& [measure, column] : columns.measures) {
    std::set<char>& own = marks[measure];
    for (const Cells& cells : rows) {
      const bool suits_point = read_number(cell_at(cells, column), '.').has_value();
      if (suits_point != read_number(cell_at(cells, column), ',').has_value())
        own.insert(suits_point ? '.' : ',');
    }
    anywhere.insert(own.begin(), own.end());
  }
  for (auto& [measure, own] : marks) {
    if (own.empty()) own = anywhere;
  }
  return marks;
}

WrittenNumber number_in(std::string_view cell, const std::string& measure, const std::string& dataset,
                        const std::set<char>& decimal_marks) {
  const bool is_count = measure == "n" || measure == "m";
  std::map<char, WrittenNumber> readings;
  for (const char mark : {'.', ','}) {
    const std::optional<WrittenNumber> number = read_number(cell, mark);
    if (number && (!is_count || number->value == std::floor(number->value))) readings[mark] = *number;
  }
  const auto place = [&] {
    return fmt::format("'{}', the {} of '{}',", excerpt(cell), measure, excerpt(dataset));
  };
  if (readings.empty()) fail("{} is not a {}number", place(), is_count ? "whole " : "");
  if (readings.begin()->second.value == readings.rbegin()->second.value) return readings.begin()->second;
  if (decimal_marks.size() != 1)
    fail("{} can be read in two ways; use one decimal mark throughout, and none between thousands", place());
  return readings.at(*decimal_marks.begin());
}

}  // namespace

Baseline read_baseline(std::string_view text, const std::vector<std::string>& measures) {
  std::map<std::string, std::string> measure_by_heading{{"avgdegree", "mean_degree"}};
  for (const std::string& measure : measures) measure_by_heading.emplace(plain_heading(measure), measure);
  std::optional<CsvTable> table = read_csv_table(text, [&](const Cells& row) {
    const BaselineColumns columns = columns_of(row, measure_by_heading);
    return columns.labels.contains("name") && !columns.measures.empty();
  });
  if (!table) fail("a baseline needs a header with the column name and at least one measure, such as n or m");
  const BaselineColumns columns = columns_of(table->first, measure_by_heading);

  Baseline baseline;
  baseline.rows_left_out =
      std::erase_if(table->rest, [&](const Cells& cells) { return !is_dataset(cells, columns); });
  if (table->rest.empty()) fail("it has no row with a name and a number");
  const auto decimal_marks = evident_decimal_marks(table->rest, columns);
  for (const Cells& cells : table->rest) {
    BaselineRow row{label_in(cells, columns, "id"),
                    label_in(cells, columns, "name"),
                    normal_domain(label_in(cells, columns, "domain")),
                    {}};
    const auto surplus =
        cells.begin() + static_cast<std::ptrdiff_t>(std::min(cells.size(), table->first.size()));
    if (!std::all_of(surplus, cells.end(), means_nothing))
      fail("the row of '{}' has more cells than the header; a number with a comma needs quotes",
           excerpt(row.name));
    for (const auto& [measure, column] : columns.measures) {
      if (!means_nothing(cell_at(cells, column)))
        row.values[measure] = number_in(cells[column], measure, row.name, decimal_marks.at(measure));
    }
    baseline.rows.push_back(std::move(row));
  }
  return baseline;
}

bool agrees_with(const WrittenNumber& published, double value) {
  const double gap = std::abs(value - published.value);
  // A fraction that was written as 0 or 1 was exactly that; it was not rounded to no decimals.
  const bool is_exact = published.rounding == 0.5 && published.value < 1000;
  // The second term allows for PageRank, which any program computes only to a tolerance.
  const double slack = value == std::floor(value) ? 0 : 1e-5 * std::abs(value);
  return gap <= (is_exact ? 0 : published.rounding) + slack;
}

std::optional<double> percentile_in(const Baseline& baseline, std::string_view measure, double value) {
  double below = 0;
  double count = 0;
  for (const BaselineRow& row : baseline.rows) {
    const auto published = row.values.find(measure);
    if (published == row.values.end()) continue;
    ++count;
    if (agrees_with(published->second, value)) {
      below += 0.5;
    } else if (published->second.value < value) {
      ++below;
    }
  }
  return count == 0 ? std::nullopt : std::optional(100 * below / count);
}

}  // namespace lodgraph::report
