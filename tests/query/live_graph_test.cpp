#include "query/store/live_graph.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <random>

namespace lodgraph::query {
namespace {

using PlainGraph = std::map<Triple, LiveGraph::Number>;

void check_matches(const LiveGraph& graph, const PlainGraph& plain, const Triple& pattern) {
  std::vector<Triple> expected;
  for (const auto& [triple, number] : plain) {
    if (std::ranges::equal(triple, pattern,
                           [](TermId term, TermId wanted) { return wanted == unbound || term == wanted; }))
      expected.push_back(triple);
  }
  std::vector<Triple> found;
  graph.match(pattern, [&](const Triple& one) { return found.push_back(one), true; });
  std::ranges::sort(found);
  REQUIRE(found == expected);
}

// Returns whether the graph had them.
bool check_counts(const LiveGraph& graph, const PlainGraph& plain, TermId predicate, std::size_t place) {
  std::map<TermId, std::uint64_t> expected;
  std::map<TermId, std::uint64_t> found;
  for (const auto& [triple, number] : plain) {
    if (triple[1] == predicate) ++expected[triple.at(place)];
  }
  const bool has_counts =
      graph
          .for_each_count(predicate, place,
                          [&](TermId term, std::uint64_t count) { return found[term] = count, true; })
          .has_value();
  REQUIRE((has_counts ? found == expected : found.empty()));
  return has_counts;
}

TEST_CASE("a live graph matches as a plain set does, through any changes") {
  int counted = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    std::mt19937_64 random(seed);
    const auto any_vertex = [&] {
      return random() % (12 - seed / 3) + (seed % 2 == 1 && random() % 4 == 0 ? TermId{1} << 30 : 0);
    };
    const auto any_triple = [&] { return Triple{any_vertex(), random() % (1 + seed), any_vertex()}; };
    LiveGraph graph;
    PlainGraph plain;
    for (int change = 0; change < 2000; ++change) {
      Triple triple = any_triple();
      if (const auto known = plain.lower_bound(triple); known != plain.end() && random() % 5 < 2) {
        REQUIRE(graph.erase_with_note(1, {&known->second, 1}) == 0);
        REQUIRE(graph.erase_with_note(0, {&known->second, 1}) == 1);
        plain.erase(known);
      } else {
        const auto [number, is_new] = graph.insert(triple);
        REQUIRE(is_new == plain.emplace(triple, number).second);
      }
      if (change % 10 != 0) continue;
      counted += check_counts(graph, plain, triple[1], random() % 2 * 2) ? 1 : 0;
      for (TermId& term : triple) term = random() % 2 == 0 ? unbound : term;
      check_matches(graph, plain, triple);
    }
  }
  CHECK(counted > 500);
}

TEST_CASE("a live graph that has shrunk lists all its triples") {
  LiveGraph graph;
  PlainGraph plain;
  const auto insert = [&](const Triple& triple) { plain.emplace(triple, graph.insert(triple).number); };
  for (TermId vertex = 0; vertex < 1000; ++vertex) insert({vertex, vertex % 3, vertex + 1});
  for (TermId vertex = 0; !plain.empty(); ++vertex) {
    if (vertex % 3 == 0) insert({vertex + 1000, 0, vertex});
    graph.erase_with_note(0, {&plain.begin()->second, 1});
    plain.erase(plain.begin());
    if (plain.size() < 100) check_matches(graph, plain, {unbound, unbound, unbound});
  }
}

}  // namespace
}  // namespace lodgraph::query
