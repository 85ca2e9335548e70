// The exact diameter in few searches.
//
// The longest distance found so far is the lower bound. A *candidate* is a vertex that may still be an end of a
// longer one, whose other end must be a candidate too. Each search makes its source a *landmark* l, and
// d(u, v) <= d(u, l) + d(l, v). Candidates are dropped in three ways:
//
// 1. One landmark puts u within the bound of even the farthest candidate. This is the test of Crescenzi et al.
//    ("On computing the diameter of real-world undirected graphs"), for any landmark.
// 2. For each other candidate, some landmark does. Testing all pairs is affordable because it takes candidates
//    with the same distances to the landmarks as one: a cube's millions of observations are a few such kinds.
// 3. It has been a source.
//
// Sources alternate between the rim, which raises the bound, and the middle, which makes the best landmarks
// (Takes and Kosters, "Determining the diameter of small world networks"). Candidates that survive all the
// landmarks are searched 64 at a time.
//
// In a graph where no vertex is much more remote than the rest, far more survive than can be searched. Further
// searches could then only raise the bound by luck, so they get a small allowance.
#include "measures/exact_diameter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "measures/ranking.hpp"

namespace lodgraph {
namespace {

constexpr std::size_t most_landmarks = 32;
constexpr std::size_t sources_per_batch = 64;

// A candidate's distance from each landmark, cut off at a value that two of can be added.
using Position = std::array<std::uint8_t, most_landmarks>;
constexpr std::uint32_t far_position = 127;

// A vertex that has leaves is nearer to everything else than they are, and they are all alike, so the first of
// them stands for it and for the rest.
VertexSet possible_ends(const Adjacency& simple, const VertexSet& component) {
  const VertexSet leaves =
      component.those_where([simple](std::uint64_t vertex) { return simple.degree(vertex) == 1; });
  const VertexSet stems = component.without(leaves);
  VertexSet ends(simple.vertex_count);
  parallel_ranges(simple.vertex_count, [&](std::uint64_t begin, std::uint64_t end) {
    stems.for_each(begin, end, [&](std::uint64_t stem) {
      const std::span<const VertexId> around = simple.neighbours(stem);
      const auto leaf = std::ranges::find_if(around, [&](VertexId other) { return leaves.contains(other); });
      ends.insert_atomically(leaf == around.end() ? stem : *leaf);
    });
  });
  return ends;
}

class Candidates {
 public:
  explicit Candidates(const VertexSet& ends) : vertices_(ends.members()) {}

  [[nodiscard]] std::size_t size() const { return vertices_.size(); }
  [[nodiscard]] std::size_t landmarks() const { return landmarks_.size(); }

  void add_landmark(const LargeArray<std::uint32_t>& distances) {
    landmarks_.push_back(gathered(distances, vertices_));
  }

  void drop(std::span<const VertexId> searched) {
    VertexSet kept = VertexSet::all(size());
    for (const VertexId vertex : searched) {
      const auto* const place = std::ranges::lower_bound(vertices_, vertex);
      if (place != vertices_.end() && *place == vertex) kept.erase(place - vertices_.begin());
    }
    keep(kept);
  }

  // The first way. Each loss can bring the farthest candidate nearer, and so cause more.
  void drop_by_each_landmark(std::uint64_t bound) {
    for (std::size_t before = SIZE_MAX; size() != 0 && size() < before - before / 8;) {
      before = size();
      VertexSet kept = VertexSet::all(size());
      for (const auto& distances : landmarks_) {
        const std::uint64_t reach = largest_value(distances);
        if (reach < bound)
          kept = kept.those_where(
              [&, near = bound - reach](std::size_t place) { return distances[place] > near; });
      }
      keep(kept);
    }
  }

  // The second way, unless that takes more than about `comparisons`.
  void drop_by_pairs(std::uint64_t bound, std::uint64_t comparisons) {
    if (bound >= far_position) return;
    const auto most_kinds = static_cast<std::size_t>(std::sqrt(comparisons));
    Tally<Position> tally;
    parallel_ranges(size(), [&](std::size_t begin, std::size_t end) {
      auto& counts = tally.of_this_thread();
      for (; begin < end && counts.size() <= most_kinds; ++begin) ++counts[position_of(begin)];
    });
    const auto kinds = tally.totals();
    if (kinds.size() > most_kinds) return;
    const VertexSet open_kinds = VertexSet::where(
        kinds.size(),
        [&](std::size_t kind) {
          return std::ranges::any_of(kinds, [&](const auto& other) {
            return greatest_distance(kinds[kind].first, other.first) > bound &&
                   (&other != &kinds[kind] || other.second > 1);
          });
        },
        64);
    HashMap<Position, bool> is_open;
    for (std::size_t kind = 0; kind < kinds.size(); ++kind)
      is_open[kinds[kind].first] = open_kinds.contains(kind);
    keep(VertexSet::where(size(), [&](std::size_t place) { return is_open.at(position_of(place)); }));
  }

  // Those with the largest sum of distances from the landmarks.
  [[nodiscard]] std::vector<VertexId> most_remote(std::size_t count) const {
    const auto remoteness = [&](std::size_t place) {
      std::uint64_t sum = 0;
      for (const auto& distances : landmarks_) sum += distances[place];
      return sum;
    };
    std::vector<VertexId> remote;
    for (const auto& [place, sum] : top_vertices(size(), count, remoteness)) remote.push_back(vertices_[place]);
    return remote;
  }

  // How many are over half the bound from the best landmark. Once they are searched, the first way drops the
  // rest.
  [[nodiscard]] std::uint64_t searches_needed(std::uint64_t bound) const {
    std::uint64_t least = size();
    for (const auto& distances : landmarks_) {
      least = std::min<std::uint64_t>(least, sum_ranges(size(), [&](std::size_t begin, std::size_t end) {
                                        return std::count_if(
                                            &distances[begin], distances.data() + end,
                                            [bound](std::uint32_t distance) { return distance > bound / 2; });
                                      }));
    }
    return least;
  }

  // Of the distance between two candidates.
  [[nodiscard]] std::uint64_t upper_bound() const {
    if (size() < 2) return 0;
    std::uint64_t least_reach = UINT32_MAX;
    for (const auto& distances : landmarks_)
      least_reach = std::min<std::uint64_t>(least_reach, largest_value(distances));
    return 2 * least_reach;
  }

 private:
  static std::uint8_t greatest_distance(const Position& a, const Position& b) {
    std::uint8_t least = UINT8_MAX;
    for (std::size_t l = 0; l < most_landmarks; ++l)
      least = std::min(least, static_cast<std::uint8_t>(a[l] + b[l]));
    return least;
  }

  [[nodiscard]] Position position_of(std::size_t place) const {
    Position position{};
    position.fill(far_position);
    for (std::size_t l = 0; l < landmarks(); ++l)
      position[l] = static_cast<std::uint8_t>(std::min(landmarks_[l][place], far_position));
    return position;
  }

  void keep(const VertexSet& places) {
    if (places.size() == size()) return;
    const LargeArray<VertexId> kept = places.members();
    vertices_ = gathered(vertices_, kept);
    for (auto& distances : landmarks_) distances = gathered(distances, kept);
  }

  LargeArray<VertexId> vertices_;                     // ascending
  std::vector<LargeArray<std::uint32_t>> landmarks_;  // for each, its distance to each candidate
};

class DiameterSearch {
 public:
  DiameterSearch(SimpleEngine& engine, const Adjacency& simple, const VertexSet& component)
      : engine_(engine),
        simple_(simple),
        component_(component),
        unsearched_(component.copy()),
        candidates_(possible_ends(simple, component)),
        from_rim_(simple.vertex_count) {}

  DiameterBounds run(SearchLimits limits, Reporter& reporter) {
    // Between two leaves of one vertex, which no pair of candidates covers.
    if (candidates_.size() < component_.size()) lower_ = std::min<std::uint64_t>(2, component_.size() - 1);
    std::uint64_t searches = 0;
    while (candidates_.size() > 1 && searches < limits.at_most) {
      if (searches >= limits.without_hope && searches + candidates_.searches_needed(lower_) > limits.at_most)
        break;
      searches += candidates_.landmarks() < most_landmarks ? add_landmark() : search_batch();
      candidates_.drop_by_each_landmark(lower_);
      // Before that the bound is still rising, and nearly all vertices are candidates.
      if (searches >= 4 && searches <= most_landmarks && searches % 4 == 0)
        candidates_.drop_by_pairs(lower_, 16 * simple_.edge_count);
      reporter.progress({"diameter", searches, "searches", 0});
    }
    return {lower_, std::max(lower_, candidates_.upper_bound()), searches};
  }

 private:
  [[nodiscard]] VertexId best_unsearched(auto score_of) const {
    const auto score = [&](std::uint64_t vertex) {
      return unsearched_.contains(vertex) ? score_of(vertex) : 0;
    };
    return top_vertices(simple_.vertex_count, 1, score).front().first;
  }

  [[nodiscard]] VertexId largest_hub() const {
    return best_unsearched([&](std::uint64_t vertex) { return simple_.degree(vertex); });
  }

  // The nearest to all the landmarks of the rim; on a tie, the largest hub.
  [[nodiscard]] VertexId middle() const {
    return best_unsearched([&](std::uint64_t vertex) {
      return std::uint64_t{~from_rim_[vertex]} << 32U | simple_.degree(vertex);
    });
  }

  std::size_t add_landmark() {
    const std::size_t turn = candidates_.landmarks() % 4;
    const bool is_rim = turn == 1 || turn == 2;
    const VertexId source = is_rim ? candidates_.most_remote(1).front() : turn == 0 ? largest_hub() : middle();
    const LargeArray<std::uint32_t> distances = engine_.distances_from(source, component_);
    lower_ = std::max<std::uint64_t>(lower_, largest_value(distances));
    parallel_ranges(is_rim ? distances.size() : 0, [&](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t vertex = begin; vertex < end; ++vertex)
        from_rim_[vertex] = std::max(from_rim_[vertex], distances[vertex]);
    });
    unsearched_.erase(source);
    candidates_.drop({&source, 1});
    candidates_.add_landmark(distances);
    return 1;
  }

  std::size_t search_batch() {
    const std::vector<VertexId> sources = candidates_.most_remote(sources_per_batch);
    engine_.search_from_each(sources, component_, [&](std::span<const std::uint64_t> levels) {
      lower_ = std::max(lower_, levels.size() - 1);
    });
    candidates_.drop(sources);
    return sources.size();
  }

  SimpleEngine& engine_;
  Adjacency simple_;
  const VertexSet& component_;
  VertexSet unsearched_;
  Candidates candidates_;
  LargeArray<std::uint32_t> from_rim_;  // each vertex's greatest distance from a landmark of the rim
  std::uint64_t lower_ = 0;
};

}  // namespace

SearchLimits diameter_search_limits(const Adjacency& simple) {
  const std::uint64_t affordable = (std::uint64_t{1} << 30) / (1 + simple.edge_count);
  return {std::max<std::uint64_t>(4096, affordable),
          std::max<std::uint64_t>(most_landmarks + sources_per_batch, 4 * affordable)};
}

DiameterBounds bound_diameter(SimpleEngine& engine, const Adjacency& simple, const VertexSet& component,
                              SearchLimits limits, Reporter& reporter) {
  return DiameterSearch(engine, simple, component).run(limits, reporter);
}

}  // namespace lodgraph
