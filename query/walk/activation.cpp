#include <cmath>
#include <random>

#include "graph/term.hpp"
#include "query/walk/sort_by_key.hpp"
#include "query/walk/walks.hpp"
#include "runtime/error.hpp"

namespace lodgraph::query {
namespace {

using Counts = HashMap<TermId, std::uint64_t>;

// A generator that costs nothing to seed, as each edge needs one of its own.
class HashedBits {
 public:
  using result_type = std::uint64_t;
  explicit HashedBits(std::uint64_t key) : state_{key, 0} {}
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT64_MAX; }
  result_type operator()() { return ++state_[1], KeyHash()(state_); }

 private:
  std::array<std::uint64_t, 2> state_;
};

// The library's binomial loses its precision for huge counts, where the normal one is as good.
std::uint64_t survivors(std::uint64_t paths, double keep, HashedBits random) {
  const double mean = static_cast<double>(paths) * keep;
  if (mean * (1 - keep) < 1e6) return std::binomial_distribution<std::uint64_t>(paths, keep)(random);
  return std::min(paths, static_cast<std::uint64_t>(
                             std::normal_distribution(mean + 0.5, std::sqrt(mean * (1 - keep)))(random)));
}

void add_paths(std::uint64_t& count, std::uint64_t paths, std::size_t step) {
  count += paths;
  if (count > INT64_MAX)
    fail("step {} brings more than 2⁶³ paths to a vertex, which is the limit; lower --steps or --keep", step);
}

void explore_keys(const Terrain& terrain, const Counts& counts) {
  std::vector<TermId> vertices;
  vertices.reserve(counts.size());
  for (const auto& [vertex, count] : counts) vertices.push_back(vertex);
  terrain.explore(vertices);
}

Counts take_step(const Terrain& terrain, const Activation& activation, std::size_t step, const Counts& paths) {
  const auto hash_of = [&](TermId term) { return hash64(terrain.terms[term]); };
  Counts arrived;
  for (const auto& [vertex, count] : paths) {
    const auto pass_on = [&, paths_here = count](const Triple& edge) {
      const std::uint64_t kept =
          activation.keep == 1
              ? paths_here
              : survivors(paths_here, activation.keep,
                          HashedBits(KeyHash()(std::array<std::uint64_t, 5>{
                              activation.seed, step, hash_of(edge[0]), hash_of(edge[1]), hash_of(edge[2])})));
      if (kept != 0) add_paths(arrived[edge[2]], kept, step);
      return true;
    };
    if (activation.along.empty()) terrain.graph.match({vertex, unbound, unbound}, pass_on);
    for (const TermId predicate : activation.along) terrain.graph.match({vertex, predicate, unbound}, pass_on);
  }
  return arrived;
}

}  // namespace

std::vector<Visits> spread_activation(const Terrain& terrain, const Activation& activation,
                                      const std::vector<TermId>& starts) {
  Counts paths;
  for (const TermId start : starts) paths[start] = 1;
  explore_keys(terrain, paths);
  Counts visits;
  for (std::size_t step = 1; step <= activation.steps && !paths.empty(); ++step) {
    paths = take_step(terrain, activation, step, paths);
    for (const auto& [vertex, count] : paths) add_paths(visits[vertex], count, step);
    explore_keys(terrain, paths);  // after the last step too, for the labels
  }
  std::vector<Visits> ranking;
  ranking.reserve(visits.size());
  for (const auto& [vertex, count] : visits) ranking.push_back({vertex, count});
  sort_by_key(ranking, [&](const Visits& one) { return std::pair(~one.count, terrain.terms[one.vertex]); });
  return ranking;
}

}  // namespace lodgraph::query
