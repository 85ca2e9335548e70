#pragma once

#include "measures/connectivity/elements.hpp"
#include "measures/connectivity/member_graph.hpp"

namespace lodgraph::connectivity {

// A dataset's triples as real-world triples. Several may give the same one.
class RealTriples {
 public:
  static constexpr std::size_t edges_per_block = std::size_t{1} << 18;

  RealTriples(const Plan& plan, const ElementTables& tables, MemberId dataset)
      : member_(plan.members[dataset]), graph_(member_), elements_(tables.of(dataset)) {}

  [[nodiscard]] std::span<const ElementOfTerm> elements() const { return elements_; }
  // Gives a kind to the terms that have no assignment. It reads all terms and edges.
  void find_all_kinds();

  // Calls visit(subject, predicate, object) for a range of the edges.
  void for_each(std::uint64_t begin, std::uint64_t end, auto visit) const {
    const ElementOfTerm* const vertices = elements_.data();
    const ElementOfTerm* const predicates = vertices + member_.vertices;
    graph_.for_each_triple(begin, end, [&](VertexId subject, std::uint64_t predicate, VertexId object) {
      if (!vertices[subject].is_blank && !vertices[object].is_blank && !graph_.links(predicate))
        visit(vertices[subject], predicates[predicate], vertices[object]);
    });
  }

 private:
  const Member& member_;
  MemberGraph graph_;
  LargeArray<ElementOfTerm> elements_;
};

}  // namespace lodgraph::connectivity
