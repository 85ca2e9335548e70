#include "measures/mean_distance.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "measures/wide_count.hpp"

namespace lodgraph {
namespace {

// Of one count for each source. They are integers, so the order of the sources does not matter.
struct SampleSums {
  WideCount sum = 0;
  WideCount squares = 0;

  void add(WideCount value) {
    sum += value;
    squares += value * value;
  }
};

struct Estimate {
  double value;
  double error;
};

// The mean count for each of the other vertices, from `sources` of the `population` drawn without replacement.
Estimate per_pair(const SampleSums& sums, std::uint64_t sources, std::uint64_t population) {
  constexpr double normal_quantile = 1.96;
  const double mean = quotient(sums.sum, sources);
  const double variance =
      std::max(0.0, (quotient(sums.squares, sources) - mean * mean) / static_cast<double>(sources - 1));
  const double error = normal_quantile * std::sqrt(variance * quotient(population - sources, population));
  const auto others = static_cast<double>(population - 1);
  return {quotient(sums.sum, WideCount{sources} * (population - 1)), error / others};
}

std::vector<VertexId> sample_of(const VertexSet& component, std::uint64_t wanted) {
  LargeArray<VertexId> members = component.members();
  const std::size_t count = std::min(wanted, members.size());
  std::mt19937_64 random;  // NOLINT(cert-msc*,*-seed): the same graph must give the same estimate
  for (std::size_t i = 0; i < count; ++i) std::swap(members[i], members[i + random() % (members.size() - i)]);
  return {members.begin(), members.begin() + count};
}

}  // namespace

TypicalDistances estimate_distances(SimpleEngine& engine, const Adjacency& simple, const VertexSet& component,
                                    Reporter& reporter) {
  const std::uint64_t size = component.size();
  const std::uint64_t affordable = ((std::uint64_t{1} << 29) / simple.edge_count + 63) / 64 * 64;
  const std::vector<VertexId> sources = sample_of(component, std::clamp<std::uint64_t>(affordable, 64, 4096));

  SampleSums distances;
  std::vector<SampleSums> beyond;  // the vertices that are farther than each distance
  std::uint64_t done = 0;
  engine.search_from_each(sources, component, [&](std::span<const std::uint64_t> levels) {
    beyond.resize(std::max(beyond.size(), levels.size()));
    std::uint64_t farther = size;
    std::uint64_t total = 0;
    for (std::size_t distance = 0; distance < levels.size(); ++distance) {
      beyond[distance].add(farther -= levels[distance]);
      total += farther;
    }
    distances.add(total);
    ++done;
    reporter.progress({"mean distance", done, "searches", quotient(done, sources.size())});
  });

  // Where the share of the pairs that are farther, moved by so many errors, falls to a tenth.
  const auto percentile = [&](double errors) -> std::uint64_t {
    return std::ranges::find_if(beyond,
                                [&](const SampleSums& sums) {
                                  const Estimate share = per_pair(sums, sources.size(), size);
                                  return share.value + errors * share.error <= 0.1;
                                }) -
           beyond.begin();
  };
  const Estimate mean = per_pair(distances, sources.size(), size);
  const std::uint64_t effective = percentile(0);
  return {mean.value, mean.error, effective, std::max(percentile(1) - effective, effective - percentile(-1))};
}

}  // namespace lodgraph
