#include "measures/powerlaw.hpp"

#include <algorithm>
#include <cmath>

namespace lodgraph {
namespace {

struct LogCount {
  double log_degree;
  double vertices;
};

struct TailFit {
  double exponent = 0;
  double distance = 0;
};

TailFit fit_tail(std::span<const LogCount> tail) {
  const double log_min = tail.front().log_degree;
  double count = 0;
  double log_sum = 0;
  for (const auto [log_degree, vertices] : tail) {
    count += vertices;
    log_sum += vertices * (log_degree - log_min);
  }
  TailFit fit{1 + count / log_sum, 0};
  double below = 0;
  for (const auto [log_degree, vertices] : tail) {
    const double expected = 1 - std::exp((1 - fit.exponent) * (log_degree - log_min));
    fit.distance = std::max(fit.distance, std::abs(below / count - expected));
    below += vertices;
  }
  return fit;
}

}  // namespace

std::optional<PowerLaw> fit_power_law(std::span<const DegreeCount> histogram) {
  if (histogram.front().degree == 0) histogram = histogram.subspan(1);
  if (histogram.size() < 2) return std::nullopt;
  std::vector<LogCount> logs;
  for (const auto [degree, vertices] : histogram) {
    logs.push_back({std::log(static_cast<double>(degree)), static_cast<double>(vertices)});
  }
  std::vector<TailFit> fits(logs.size() - 1);
  const auto fit_range = [&](std::size_t begin, std::size_t end) {
    for (std::size_t first = begin; first < end; ++first)
      fits[first] = fit_tail(std::span(logs).subspan(first));
  };
  parallel_ranges(fits.size(), fit_range, 128);
  const auto best = std::ranges::min_element(fits, {}, &TailFit::distance);
  return PowerLaw{best->exponent, histogram[best - fits.begin()].degree};
}

}  // namespace lodgraph
