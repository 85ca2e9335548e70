#pragma once

#include <optional>
#include <span>

#include "measures/degree_summary.hpp"

namespace lodgraph {

struct PowerLaw {
  double exponent;
  std::uint64_t min_degree;
};

// The continuous maximum-likelihood fit, from the degree that gives the smallest Kolmogorov-Smirnov distance
// (Clauset, Shalizi and Newman), as Python's powerlaw package makes it. Nothing with fewer than two distinct
// positive degrees. Quadratic in the number of distinct degrees, and so O(m).
std::optional<PowerLaw> fit_power_law(std::span<const DegreeCount> histogram);

// The same for a discrete law, by igraph. Nothing in the same case.
std::optional<PowerLaw> fit_discrete_power_law(std::span<const DegreeCount> histogram);

}  // namespace lodgraph
