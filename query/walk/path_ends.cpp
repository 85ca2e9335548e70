#include "query/evaluate/paths.hpp"
#include "query/walk/walks.hpp"
#include "runtime/tally.hpp"

namespace lodgraph::query {
namespace {

using Frontier = std::vector<TermId>;

// Keeps the order in which they come.
struct Reached {
  Frontier vertices;
  // 64 to a word, so that a walk over most of a graph stays in the cache.
  HashMap<TermId, std::uint64_t> members;

  void add(std::span<const TermId> more) {
    for (const TermId vertex : more) {
      std::uint64_t& word = members[vertex / 64];
      const std::uint64_t bit = std::uint64_t{1} << (vertex % 64);
      if ((std::exchange(word, word | bit) & bit) == 0) vertices.push_back(vertex);
    }
  }
};

class FrontierWalker {
 public:
  FrontierWalker(const Terrain& terrain, std::span<const TermId> constants)
      : terrain_(terrain), links_(terrain.graph, constants) {}

  // Adds the ends of the paths from the frontier, or else their starts.
  void walk(const Path& path, Frontier frontier, bool is_forward, Reached& ends) const {
    switch (path.form) {
      case Path::Form::link:
      case Path::Form::other_link:
        terrain_.explore(frontier);
        for (const TermId vertex : frontier)
          links_.walk(path, vertex, is_forward, [&](TermId end) { return ends.add({&end, 1}), true; });
        return;
      case Path::Form::inverse: return walk(path.parts.front(), std::move(frontier), !is_forward, ends);
      case Path::Form::alternative:
        for (const Path& part : path.parts) walk(part, frontier, is_forward, ends);
        return;
      case Path::Form::sequence:
        for (std::size_t step = 0; step < path.parts.size(); ++step) {
          Reached next;
          walk(path.parts[is_forward ? step : path.parts.size() - 1 - step], std::move(frontier), is_forward,
               next);
          frontier = std::move(next.vertices);
        }
        return ends.add(frontier);
      default: return ends.add(repeat(path, std::move(frontier), is_forward));
    }
  }

 private:
  [[nodiscard]] Frontier repeat(const Path& path, Frontier frontier, bool is_forward) const {
    Reached reached;
    if (path.form != Path::Form::one_or_more) reached.add(frontier);
    do {
      const auto known = std::ssize(reached.vertices);
      walk(path.parts.front(), std::move(frontier), is_forward, reached);
      frontier = Frontier(reached.vertices.begin() + known, reached.vertices.end());
    } while (!frontier.empty() && path.form != Path::Form::zero_or_one);
    return std::move(reached.vertices);
  }

  const Terrain& terrain_;
  PathWalker links_;
};

}  // namespace

std::vector<TermId> ends_of_path(const Terrain& terrain, const Path& path, std::span<const TermId> constants,
                                 const std::vector<TermId>& starts) {
  Reached ends;
  FrontierWalker(terrain, constants).walk(path, starts, true, ends);
  return std::move(ends.vertices);
}

}  // namespace lodgraph::query
