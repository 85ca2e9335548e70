// The datasets that go best with one dataset.
#pragma once

#include <array>
#include <string_view>

#include "measures/connectivity/lattice.hpp"

namespace lodgraph::connectivity {

enum class Merit { common, overlap, coverage, enrichment };
constexpr std::array<std::string_view, 4> merit_names{"common", "overlap", "coverage", "enrichment"};

struct Partners {
  std::vector<MemberId> datasets;
  std::uint64_t common = 0;      // the elements that the dataset and all of these hold
  std::uint64_t overlap = 0;     // those that it and any of these hold
  std::uint64_t enrichment = 0;  // those that any of these holds, and it does not
};

struct Discovery {
  std::uint64_t elements = 0;  // of the dataset
  std::uint64_t unique = 0;    // which no other holds
  std::vector<Partners> best;  // by their number, and then the best first
};

// Exactly the `count` best choices of 1 to `most` partners, leaving out those without any merit.
Discovery discover(const WeightedSets& direct_counts, std::size_t datasets, MemberId dataset, Merit merit,
                   std::size_t most, std::size_t count);

}  // namespace lodgraph::connectivity
