#include "measures/degree.hpp"

#include <algorithm>

#include <map>
#include <numeric>
#include "measures/wide_count.hpp"

namespace lodgraph {
namespace {

struct DegreeSums {
  WideCount vertices = 0;
  WideCount degrees = 0;
  WideCount squares = 0;
};

DegreeSums sums_of(const DegreeSummary& summary) {
  DegreeSums sums;
  for (const auto [degree, vertices] : summary.histogram) {
    sums.vertices += vertices;
    sums.degrees += WideCount{vertices} * degree;
    sums.squares += WideCount{vertices} * degree * degree;
  }
  return sums;
}

}  // namespace

double degree_variance(const DegreeSummary& degrees) {
  const DegreeSums sums = sums_of(degrees);
  return quotient(sums.vertices * sums.squares - sums.degrees * sums.degrees, sums.vertices * sums.vertices);
}

std::uint64_t h_index(const DegreeSummary& degrees) {
  std::uint64_t h = 0;
  std::uint64_t at_least = 0;
  for (std::size_t i = degrees.histogram.size(); i-- > 0;) {
    at_least += degrees.histogram[i].vertices;
    h = std::max(h, std::min(at_least, degrees.histogram[i].degree));
  }
  return h;
}

double gini_coefficient(const DegreeSummary& degrees) {
  WideCount differences = 0;  // over the unordered pairs of vertices
  WideCount vertices_below = 0;
  WideCount degrees_below = 0;
  for (const auto [degree, vertices] : degrees.histogram) {
    differences += vertices * (vertices_below * degree - degrees_below);
    vertices_below += vertices;
    degrees_below += WideCount{vertices} * degree;
  }
  return quotient(differences, vertices_below * degrees_below);
}

double distribution_distance(const DegreeSummary& one, const DegreeSummary& other) {
  const auto vertices_of = [](const DegreeSummary& degrees) {
    return std::transform_reduce(degrees.histogram.begin(), degrees.histogram.end(), WideCount{0}, std::plus(),
                                 [](DegreeCount bin) { return bin.vertices; });
  };
  const WideCount in_one = vertices_of(one);
  const WideCount in_other = vertices_of(other);
  std::map<std::uint64_t, WideCount> steps;
  for (const auto [degree, vertices] : one.histogram) steps[degree] += vertices * in_other;
  for (const auto [degree, vertices] : other.histogram) steps[degree] -= vertices * in_one;
  WideCount gap = 0;
  WideCount largest = 0;
  for (const auto& [degree, step] : steps) {
    gap += step;
    largest = std::max({largest, gap, -gap});
  }
  return quotient(largest, in_one * in_other);
}

}  // namespace lodgraph
