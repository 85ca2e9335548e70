// Property paths. A sequence or an alternative gives a node once for each way to it, and a repetition only
// once.
#pragma once

#include <span>

#include "query/sparql/algebra.hpp"
#include "query/triple_source.hpp"

namespace lodgraph::query {

class PathWalker {
 public:
  using OnPair = FunctionRef<bool(TermId, TermId)>;

  PathWalker(const TripleSource& graph, std::span<const TermId> constants)
      : graph_(graph), constants_(constants) {}

  // The ends of the paths from `start`, or else their starts, if it is the end.
  bool walk(const Path& path, TermId start, bool is_forward, OnTerm visit) const;
  // Of the whole graph.
  bool for_each_pair(const Path& path, OnPair visit) const;

 private:
  bool match_link(const Path& link, TermId subject, TermId object, OnTriple visit) const;
  bool walk_sequence(std::span<const Path> steps, TermId start, bool is_forward, OnTerm visit) const;
  bool walk_repetition(const Path& path, TermId start, bool is_forward, OnTerm visit) const;

  const TripleSource& graph_;
  std::span<const TermId> constants_;
};

}  // namespace lodgraph::query
