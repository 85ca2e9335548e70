// Measures of one degree distribution. Each takes O(distinct degrees).
#pragma once

#include "measures/degree_summary.hpp"

namespace lodgraph {

// Over all vertices, dividing by their number.
double degree_variance(const DegreeSummary& degrees);

// The largest h such that h vertices have a degree of at least h.
std::uint64_t h_index(const DegreeSummary& degrees);

// Half the mean absolute difference of two degrees, over the mean degree: 0 if all are equal.
double gini_coefficient(const DegreeSummary& degrees);

// The largest gap between the two cumulative distributions (Kolmogorov and Smirnov): 0 if they are the same.
double distribution_distance(const DegreeSummary& one, const DegreeSummary& other);

}  // namespace lodgraph
