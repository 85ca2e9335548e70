#include "catalog/report/correlation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lodgraph::report {
namespace {

using Matrix = std::vector<std::vector<std::optional<double>>>;

struct SortedSeries {
  const Series* series = nullptr;
  std::vector<std::pair<double, std::size_t>> ascending;  // each value with its dataset
};

SortedSeries sorted(const Series& series) {
  SortedSeries result{&series, {}};
  for (std::size_t dataset = 0; dataset < series.values.size(); ++dataset) {
    if (const std::optional<double>& value = series.values[dataset])
      result.ascending.emplace_back(*value, dataset);
  }
  std::ranges::sort(result.ascending);
  return result;
}

// Each dataset's rank less the mean rank, among those that `other` has too. It is 0 for the rest.
std::vector<double> centred_ranks(const SortedSeries& own, const Series& other) {
  std::vector<std::pair<double, std::size_t>> shared = own.ascending;
  std::erase_if(shared, [&](const auto& entry) { return !other.values[entry.second]; });
  std::vector<double> ranks(other.values.size());
  if (shared.size() < fewest_to_correlate) return ranks;
  for (std::size_t first = 0, end = 0; first < shared.size(); first = end) {
    while (end < shared.size() && shared[end].first == shared[first].first) ++end;
    const double rank = (static_cast<double>(first + end) - static_cast<double>(shared.size())) / 2;
    for (std::size_t tied = first; tied < end; ++tied) ranks[shared[tied].second] = rank;
  }
  return ranks;
}

std::optional<double> spearman(const SortedSeries& a, const SortedSeries& b) {
  const std::vector<double> x = centred_ranks(a, *b.series);
  const std::vector<double> y = centred_ranks(b, *a.series);
  double xx = 0;
  double yy = 0;
  double xy = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    xx += x[i] * x[i];
    yy += y[i] * y[i];
    xy += x[i] * y[i];
  }
  return xx == 0 || yy == 0 ? std::nullopt : std::optional(xy / std::sqrt(xx * yy));
}

// A cluster lives on under the lower index of the two that merge, so the first ends up with all, in order.
struct Clustering {
  std::vector<std::size_t> order;
  std::vector<MeasureGroup> groups;  // by the index that each cluster lived under, which is its first member
};

std::pair<std::size_t, std::size_t> closest_pair(const std::vector<std::vector<std::size_t>>& members,
                                                 const std::vector<std::vector<double>>& link) {
  std::pair<std::size_t, std::size_t> best;
  double strongest = -1;
  for (std::size_t a = 0; a < members.size(); ++a) {
    for (std::size_t b = a + 1; b < members.size(); ++b) {
      if (members[a].empty() || members[b].empty() || link[a][b] <= strongest) continue;
      strongest = link[a][b];
      best = {a, b};
    }
  }
  return best;
}

Clustering cluster(const Matrix& rho) {
  const std::size_t count = rho.size();
  std::vector<std::vector<std::size_t>> members(count);
  std::vector<std::vector<double>> link(count);  // the weakest |ρ| between two clusters
  std::vector<MeasureGroup> groups(count);
  for (std::size_t a = 0; a < count; ++a) {
    members[a] = {a};
    for (const std::optional<double>& value : rho[a]) link[a].push_back(std::abs(value.value_or(0)));
  }
  for (std::size_t merges = 1; merges < count; ++merges) {
    const auto [a, b] = closest_pair(members, link);
    members[a].append_range(members[b]);
    members[b].clear();
    if (link[a][b] >= group_threshold) {
      groups[a] = {a, members[a].size(), link[a][b]};
      groups[b] = {};
    }
    for (std::size_t other = 0; other < count; ++other)
      link[a][other] = link[other][a] = std::min(link[a][other], link[b][other]);
  }
  return {members.front(), groups};
}

}  // namespace

std::vector<Series> numeric_series(const Report& report) {
  std::vector<Series> all;
  for (const Definition& measure : report.measures) {
    Series series{&measure, {}};
    for (const Profile& profile : report.profiles) series.values.push_back(profile.number(measure.name));
    if (std::ranges::any_of(series.values, [](const auto& value) { return value.has_value(); }))
      all.push_back(std::move(series));
  }
  return all;
}

Correlations correlate(const std::vector<Series>& series) {
  std::vector<SortedSeries> varying;
  for (const Series& one : series) {
    SortedSeries candidate = sorted(one);
    if (spearman(candidate, candidate)) varying.push_back(std::move(candidate));
  }
  if (varying.size() < 2) return {};
  Matrix rho(varying.size(), Matrix::value_type(varying.size()));
  for (std::size_t a = 0; a < varying.size(); ++a) {
    for (std::size_t b = a; b < varying.size(); ++b) rho[a][b] = rho[b][a] = spearman(varying[a], varying[b]);
  }
  const Clustering clustering = cluster(rho);
  Correlations result;
  for (const std::size_t a : clustering.order) {
    if (const MeasureGroup& group = clustering.groups[a]; group.size != 0)
      result.groups.push_back({result.measures.size(), group.size, group.weakest});
    result.measures.push_back(varying[a].series->measure->name);
    Matrix::value_type& row = result.rho.emplace_back();
    for (const std::size_t b : clustering.order) row.push_back(rho[a][b]);
  }
  return result;
}

}  // namespace lodgraph::report
