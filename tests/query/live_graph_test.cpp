#include "query/store/live_graph.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <set>

namespace lodgraph::query {
namespace {

bool fits(const Triple& triple, const Triple& pattern) {
  return std::ranges::equal(triple, pattern,
                            [](TermId term, TermId wanted) { return wanted == unbound || term == wanted; });
}

TEST_CASE("a live graph matches as a plain set does, through any changes") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    std::mt19937_64 random(seed);
    const auto any_triple = [&] { return Triple{random() % (2 + seed), random() % 3, random() % (2 + seed)}; };
    LiveGraph graph;
    std::set<Triple> plain;
    for (int change = 0; change < 2000; ++change) {
      const Triple triple = any_triple();
      if (const auto number = graph.find(triple); number && random() % 3 != 0) {
        graph.erase({&*number, 1});
        REQUIRE(plain.erase(triple) == 1);
      } else {
        REQUIRE(graph.insert(triple).is_new == plain.insert(triple).second);
      }
      if (change % 10 != 0) continue;
      Triple pattern = any_triple();
      for (TermId& term : pattern) term = random() % 2 == 0 ? unbound : term;
      std::vector<Triple> expected;
      std::vector<Triple> found;
      std::ranges::copy_if(plain, std::back_inserter(expected),
                           [&](const Triple& one) { return fits(one, pattern); });
      graph.match(pattern, [&](const Triple& one) { return found.push_back(one), true; });
      std::ranges::sort(found);
      REQUIRE(found == expected);
    }
  }
}

}  // namespace
}  // namespace lodgraph::query
