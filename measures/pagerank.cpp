#include "measures/pagerank.hpp"

#include <algorithm>
#include <bit>

#include "measures/ranking.hpp"

namespace lodgraph {
namespace {

// The exponent and the first three bits of a positive double are a logarithm that costs one shift.
constexpr unsigned bits_below_bin = 49;
constexpr std::uint64_t bin_of(double rank) { return std::bit_cast<std::uint64_t>(rank) >> bits_below_bin; }
constexpr std::uint64_t first_rank_bin = bin_of(0x1p-40);  // no rank is below 0.15 / 2^32
constexpr std::size_t rank_bins = bin_of(2.0) - first_rank_bin;

}  // namespace

RankSummary summarise_ranks(std::span<const double> ranks) {
  const auto tallies = map_ranges(ranks.size(), [ranks](std::size_t begin, std::size_t end) {
    std::array<std::uint32_t, rank_bins> counts{};
    for (const double rank : ranks.subspan(begin, end - begin)) ++counts.at(bin_of(rank) - first_rank_bin);
    return counts;
  });

  RankSummary summary;
  summary.top =
      top_vertices(ranks.size(), top_list_size, [ranks](std::uint64_t vertex) { return ranks[vertex]; });
  summary.max = summary.top.front().second;
  summary.max_vertex = first_near_max(ranks, summary.max);
  for (std::size_t bin = 0; bin < rank_bins; ++bin) {
    std::uint64_t vertices = 0;
    for (const auto& counts : tallies) vertices += counts.at(bin);
    const auto middle = std::bit_cast<double>((2 * (first_rank_bin + bin) + 1) << (bits_below_bin - 1));
    if (vertices != 0) summary.histogram.push_back({middle, vertices});
  }
  return summary;
}

}  // namespace lodgraph
