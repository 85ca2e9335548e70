#include "catalog/report/distributions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "catalog/report/html.hpp"

namespace lodgraph::report {
namespace {

struct DistributionKind {
  std::string_view table;
  std::string_view file_name;
  const char* title;
  const char* x_field;
  const char* x_label;
  const char* y_field;          // also its label
  std::string_view exponent{};  // the measure, if a law is fitted
};

constexpr auto distribution_kinds = std::to_array<DistributionKind>({
    {"degree_distribution", "degree.svg", "Degree", "degree", "degree", "vertices", "powerlaw_exponent_degree"},
    {"in_degree_distribution", "in_degree.svg", "In-degree", "degree", "in-degree", "vertices",
     "powerlaw_exponent_in_degree"},
    {"out_degree_distribution", "out_degree.svg", "Out-degree", "degree", "out-degree", "vertices"},
    {"pagerank_distribution", "pagerank.svg", "PageRank", "pagerank", "PageRank, in bins", "vertices"},
    {"weak_component_sizes", "weak_components.svg", "Weak components", "size", "size, in vertices",
     "components"},
    {"strong_component_sizes", "strong_components.svg", "Strong components", "size", "size, in vertices",
     "components"},
});

std::vector<ChartPoint> at_least(std::vector<ChartPoint> ascending) {
  for (std::size_t i = ascending.size(); i-- > 1;) ascending[i - 1].y += ascending[i].y;
  return ascending;
}

// The fit says that k (x / dmin)^(1 - α) vertices have a degree of at least x, where k of them reach dmin. The
// line ends with the data, or where it falls below their last point.
ChartOverlay fitted_law(const std::vector<ChartPoint>& cumulative, double exponent, double min_degree) {
  const auto start = std::ranges::lower_bound(cumulative, min_degree, {}, &ChartPoint::x);
  if (start == cumulative.end()) return {};
  const ChartPoint& last = cumulative.back();
  const double end = std::min(last.x, min_degree * std::pow(start->y / last.y, 1 / (exponent - 1)));
  return {fmt::format("α = {:.2f} from {}", exponent, figure(min_degree)),
          {{min_degree, start->y}, {end, start->y * std::pow(end / min_degree, 1 - exponent)}}};
}

LogLogChart chart_of(const DistributionKind& kind, const std::string& rows, const Profile& profile) {
  std::vector<ChartPoint> counts;
  for (const nlohmann::json& row : nlohmann::json::parse(rows))
    counts.push_back({row.at(kind.x_field).get<double>(), row.at(kind.y_field).get<double>()});
  std::ranges::sort(counts, {}, &ChartPoint::x);
  LogLogChart chart{kind.title, kind.x_label, kind.y_field, at_least(counts), "at least", {"exactly", counts}};
  const std::optional<double> exponent = profile.number(kind.exponent);
  const std::optional<double> min_degree = profile.number(std::string(kind.exponent) + "_dmin");
  if (exponent && min_degree) chart.line = fitted_law(chart.points, *exponent, *min_degree);
  return chart;
}

}  // namespace

std::vector<Distribution> distributions_of(const Profile& profile) {
  std::vector<Distribution> distributions;
  for (const DistributionKind& kind : distribution_kinds) {
    if (const auto rows = profile.tables.find(kind.table); rows != profile.tables.end())
      distributions.push_back({kind.file_name, chart_of(kind, rows->second, profile)});
  }
  return distributions;
}

std::vector<std::string_view> distribution_file_names() {
  std::vector<std::string_view> names(distribution_kinds.size());
  std::ranges::transform(distribution_kinds, names.begin(), &DistributionKind::file_name);
  return names;
}

}  // namespace lodgraph::report
