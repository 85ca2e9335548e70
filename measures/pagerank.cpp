#include "measures/pagerank.hpp"

#include <algorithm>
#include <bit>

#include "runtime/parallel.hpp"

namespace lodgraph {
namespace {

constexpr double rank_tie = 1e-5;

// The exponent and the first three bits of a positive double are a logarithm that costs one shift.
constexpr unsigned bits_below_bin = 49;
constexpr std::uint64_t bin_of(double rank) { return std::bit_cast<std::uint64_t>(rank) >> bits_below_bin; }
constexpr std::uint64_t first_rank_bin = bin_of(0x1p-40);  // no rank is below 0.15 / 2^32
constexpr std::size_t rank_bins = bin_of(2.0) - first_rank_bin;

struct RankTally {
  double max = 0;
  std::array<std::uint32_t, rank_bins> counts{};
};

}  // namespace

RankSummary summarise_ranks(std::span<const double> ranks) {
  const std::vector<RankTally> tallies = map_ranges(ranks.size(), [ranks](std::size_t begin, std::size_t end) {
    RankTally tally;
    for (const double rank : ranks.subspan(begin, end - begin)) {
      tally.max = std::max(tally.max, rank);
      ++tally.counts.at(bin_of(rank) - first_rank_bin);
    }
    return tally;
  });

  RankSummary summary;
  summary.max = std::ranges::max_element(tallies, {}, &RankTally::max)->max;
  const auto ties_for_max = [&](double rank) { return rank >= summary.max * (1 - rank_tie); };
  const std::size_t first_range =
      std::ranges::find_if(tallies, ties_for_max, &RankTally::max) - tallies.begin();
  const std::span<const double> from_there = ranks.subspan(first_range * default_grain);
  summary.max_vertex = static_cast<VertexId>(&*std::ranges::find_if(from_there, ties_for_max) - ranks.data());

  for (std::size_t bin = 0; bin < rank_bins; ++bin) {
    std::uint64_t vertices = 0;
    for (const RankTally& tally : tallies) vertices += tally.counts.at(bin);
    const auto middle = std::bit_cast<double>((2 * (first_rank_bin + bin) + 1) << (bits_below_bin - 1));
    if (vertices != 0) summary.histogram.push_back({middle, vertices});
  }
  return summary;
}

}  // namespace lodgraph
