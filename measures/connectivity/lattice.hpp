// The lattice of commonalities: how many elements each subset of the datasets has in common.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "measures/connectivity/subset_search.hpp"

namespace lodgraph::connectivity {

struct Subset {
  std::vector<MemberId> datasets;  // ascending
  std::uint64_t value = 0;
};

class Lattice {
 public:
  using Spell = std::function<void(std::string& text, std::span<const MemberId> subset, std::uint64_t common)>;

  // Of the subsets that have at least `min_common` elements, which is 1 or more.
  Lattice(const WeightedSets& direct_counts, std::size_t datasets, std::uint64_t min_common, Levels levels);

  // About how many there are, if that is a billion or more.
  [[nodiscard]] std::optional<double> size_if_billions(const WeightedSets& direct_counts) const;

  // Has all threads spell them, and passes the text on in an order that depends on the counts alone.
  void stream(const Spell& spell,
              const std::function<void(std::string_view text, std::uint64_t subsets)>& write) const;

  // The `count` with the most in common at each level, the best first. Among equals, the larger datasets win.
  [[nodiscard]] std::vector<Subset> best(std::size_t count) const;

 private:
  [[nodiscard]] std::vector<Subset> best_of_level(std::size_t level, std::size_t count) const;

  std::uint64_t min_common_;
  Levels levels_;
  Extensions root_;
};

}  // namespace lodgraph::connectivity
