// All that the evaluator knows of a graph.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "runtime/function_ref.hpp"

namespace lodgraph::query {

// Two terms are equal exactly if their ids are. `Terms` gives them out.
using TermId = std::uint64_t;
constexpr TermId unbound = UINT64_MAX;
// In an estimate: a term that will be known by then.
constexpr TermId some_term = UINT64_MAX - 1;

// Subject, predicate and object. In a pattern, `unbound` matches any term.
using Triple = std::array<TermId, 3>;

// A visitor returns false to stop, and then so does the function that it was given to.
using OnTriple = FunctionRef<bool(const Triple&)>;
using OnTerm = FunctionRef<bool(TermId)>;
using OnCount = FunctionRef<bool(TermId, std::uint64_t)>;

class TripleSource {
 public:
  virtual ~TripleSource() = default;

  // Each matching triple once.
  virtual bool match(const Triple& pattern, OnTriple visit) const = 0;
  // About how many match.
  [[nodiscard]] virtual double estimate(const Triple& pattern) const = 0;
  // Each term that the triples of the predicate, which may be `unbound`, have at `place`, with their number.
  // Nothing, and no visit, unless that is faster than matching them.
  virtual std::optional<bool> for_each_count(TermId /*predicate*/, std::size_t /*place*/,
                                             OnCount /*visit*/) const {
    return std::nullopt;
  }
  // The evaluator is about to look for the term among solutions that it found without knowing it.
  virtual void expect(TermId /*term*/) const {}
  // Each subject or object once.
  virtual bool for_each_node(OnTerm visit) const = 0;
};

}  // namespace lodgraph::query
