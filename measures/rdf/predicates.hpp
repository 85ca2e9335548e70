// How subjects and objects use predicates, after Fernández et al., "Characterising RDF data sets".
#pragma once

#include <vector>

#include "graph/graph_view.hpp"

namespace lodgraph {

// A count for each of some keys.
struct Spread {
  std::uint64_t keys = 0;
  std::uint64_t total = 0;
  std::uint64_t max = 0;

  void add(std::uint64_t count) { *this += {count != 0 ? 1U : 0U, count, count}; }
  void operator+=(const Spread& other) {
    *this = {keys + other.keys, total + other.total, std::max(max, other.max)};
  }
};

struct PredicateUse {
  std::uint64_t triples = 0;
  std::uint64_t vertices = 0;
};

// Of the subjects, or of the objects.
struct EndUse {
  Spread triples;   // of each vertex
  Spread labelled;  // its distinct predicates
  Spread partial;   // the triples of each vertex and predicate
  std::vector<PredicateUse> by_predicate;
};

struct PredicateCensus {
  EndUse subjects;
  EndUse objects;
  Spread predicate_lists;  // the subjects of each distinct set of predicates
};

// O(n + m).
PredicateCensus count_predicate_use(const GraphView& graph);

// Those that occur, with their triples, the commonest first.
std::vector<std::pair<PredicateId, std::uint64_t>> commonest_predicates(const PredicateCensus& census);

}  // namespace lodgraph
