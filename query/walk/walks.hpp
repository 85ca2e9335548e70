// Walks that move a whole frontier at a time. So their cost does not grow with the number of paths, and on the
// web each step's documents are fetched together.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "query/sparql/algebra.hpp"
#include "query/terms.hpp"

namespace lodgraph::query {

struct Terrain {
  const TripleSource& graph;
  const Terms& terms;
  // Called with the vertices whose edges are about to be read.
  std::function<void(std::span<const TermId>)> explore = [](std::span<const TermId> /*vertices*/) {};
};

// Each once, in no particular order. `constants` are those of the path.
std::vector<TermId> ends_of_path(const Terrain& terrain, const Path& path, std::span<const TermId> constants,
                                 const std::vector<TermId>& starts);

struct Activation {
  std::vector<TermId> along;  // distinct predicates; none: all
  std::size_t steps = 3;
  double keep = 1;
  std::uint64_t seed = 1;
};

struct Visits {
  TermId vertex;
  std::uint64_t count;
};

// A path goes on along each edge with the probability `keep`, and a vertex counts the paths that arrive at it
// in any step. The draws depend on the seed and the terms alone, not on where they are stored. Most visits
// first.
std::vector<Visits> spread_activation(const Terrain& terrain, const Activation& activation,
                                      const std::vector<TermId>& starts);

}  // namespace lodgraph::query
