// Which measures say the same thing across datasets.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "catalog/report/report.hpp"

namespace lodgraph::report {

constexpr std::size_t fewest_to_correlate = 3;
constexpr double group_threshold = 0.9;

// One measure, with a place for each profile.
struct Series {
  const Definition* measure = nullptr;
  std::vector<std::optional<double>> values;
};
// The measures that are a number for some dataset.
std::vector<Series> numeric_series(const Report& report);

// Neighbours in `Correlations::measures`, each two of which have |ρ| of at least `group_threshold`.
struct MeasureGroup {
  std::size_t first = 0;
  std::size_t size = 0;
  double weakest = 0;
};

struct Correlations {
  std::vector<std::string> measures;  // those that vary, with alike ones side by side
  std::vector<std::vector<std::optional<double>>> rho;
  std::vector<MeasureGroup> groups;
};

// Spearman's ρ of each pair, over the datasets that have both, with ties at their mean rank. Ranks suit
// measures that span many orders of magnitude. Order and groups come from complete-linkage clustering on |ρ|.
// For k measures and n datasets it takes O(k² n + k³).
Correlations correlate(const std::vector<Series>& series);

}  // namespace lodgraph::report
