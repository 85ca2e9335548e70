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
#include "measures/exact_diameter.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "measures/ranking.hpp"

namespace lodgraph {
namespace {

constexpr std::size_t most_landmarks = 32;
constexpr std::size_t sources_per_batch = 64;

// A candidate's distance from each landmark, cut off at a value that two of can be added.
using Position = std::array<std::uint8_t, most_landmarks>;
constexpr std::uint32_t far_position = 127;

class Candidates {
 public:
  explicit Candidates(const VertexSet& component) : vertices_(component.members()) {}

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
      const std::vector<std::uint64_t> farthest = reaches();
      keep(VertexSet::where(size(), [&](std::size_t place) {
        for (std::size_t l = 0; l < landmarks(); ++l) {
          if (landmarks_[l][place] + farthest[l] <= bound) return false;
        }
        return true;
      }));
    }
  }

  // The second way, unless that takes more than about `comparisons`.
  void drop_by_pairs(std::uint64_t bound, std::uint64_t comparisons) {
    if (bound >= far_position) return;
    Tally<Position> tally;
    parallel_ranges(size(), [&](std::size_t begin, std::size_t end) {
      auto& counts = tally.of_this_thread();
      for (std::size_t place = begin; place < end; ++place) ++counts[position_of(place)];
    });
    const auto kinds = tally.totals();
    if (kinds.size() * kinds.size() > comparisons) return;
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

  // Of the distance between two candidates.
  [[nodiscard]] std::uint64_t upper_bound() const { return size() < 2 ? 0 : 2 * std::ranges::min(reaches()); }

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

  // From each landmark to its farthest candidate.
  [[nodiscard]] std::vector<std::uint64_t> reaches() const {
    std::vector<std::uint64_t> farthest;
    for (const auto& distances : landmarks_) farthest.push_back(largest_value(distances));
    return farthest;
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
        candidates_(component),
        from_rim_(simple.vertex_count) {}

  DiameterBounds run(std::uint64_t search_limit, Reporter& reporter) {
    for (std::uint64_t searches = 0; candidates_.size() > 1 && searches < search_limit;) {
      searches += candidates_.landmarks() < most_landmarks ? add_landmark() : search_batch();
      candidates_.drop_by_each_landmark(lower_);
      // Before that the bound is still rising, and nearly all vertices are candidates.
      if (searches >= 4 && searches <= most_landmarks && searches % 4 == 0)
        candidates_.drop_by_pairs(lower_, 16 * simple_.edge_count);
      reporter.progress({"diameter", searches, "searches", 0});
    }
    return {lower_, std::max(lower_, candidates_.upper_bound())};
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

std::uint64_t diameter_search_limit(const Adjacency& simple) {
  return std::max<std::uint64_t>(4096, (std::uint64_t{1} << 30) / (1 + simple.edge_count));
}

DiameterBounds bound_diameter(SimpleEngine& engine, const Adjacency& simple, const VertexSet& component,
                              std::uint64_t search_limit, Reporter& reporter) {
  return DiameterSearch(engine, simple, component).run(search_limit, reporter);
}

}  // namespace lodgraph
