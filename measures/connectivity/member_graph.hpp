#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "graph/graph_view.hpp"
#include "measures/connectivity/store.hpp"

namespace lodgraph::connectivity {

// It fails if the graph is no longer the one of the plan.
File open_graph_of(const Member& member);

class MemberGraph {
 public:
  explicit MemberGraph(const Member& member);

  [[nodiscard]] const GraphView& view() const { return view_; }
  // Of the ends that this predicate makes equivalent, if it is one of the three.
  [[nodiscard]] std::optional<Kind> links(std::uint64_t predicate) const {
    for (const Kind kind : {Kind::entities, Kind::properties, Kind::classes}) {
      if (predicate == link_predicates_.at(std::to_underlying(kind))) return kind;
    }
    return std::nullopt;
  }

  // Calls visit(source, predicate, target) for a range of the edges, without the copies that were kept.
  void for_each_triple(std::uint64_t edge, std::uint64_t end, auto visit) const {
    const Adjacency edges = view_.adjacency();
    const PackedColumn predicate_of = predicate_of_;
    for (std::uint64_t source = edges.source_of(edge); edge < end; ++source) {
      const std::uint64_t first = edges.offsets[source];
      for (const std::uint64_t last = std::min(end, edges.offsets[source + 1]); edge < last; ++edge) {
        const bool is_copy = edge != first && edges.targets[edge] == edges.targets[edge - 1] &&
                             predicate_of[edge] == predicate_of[edge - 1];
        if (!is_copy) visit(static_cast<VertexId>(source), predicate_of[edge], edges.targets[edge]);
      }
    }
  }

  // For each vertex, the Roles that it would have if it were an IRI. The links go to `on_links`, a range of
  // edges at a time and on all threads.
  using OnLinks = std::function<void(std::uint64_t first_edge, Buckets<Link>&)>;
  [[nodiscard]] LargeArray<std::uint8_t> roles(const OnLinks& on_links = {}) const;

 private:
  const Member& member_;
  PreparedGraph graph_;
  GraphView view_;
  PackedColumn predicate_of_;
  std::array<std::uint64_t, 3> link_predicates_{};
};

std::vector<MemberId> all_datasets(const Plan& plan);
// The tasks get about equal shares of the work.
std::vector<MemberId> members_of_task(const Plan& plan, std::size_t task);

// Calls work(member). Small members run side by side, and a large one has all threads.
void for_each_member(const Plan& plan, std::span<const MemberId> members,
                     const std::function<void(MemberId)>& work);

// What stands for a literal: its text in quotes and in lower case. It may lie in `buffer`.
std::string_view plain_literal(std::string_view term, std::string& buffer);

// The term's record, and its partition.
std::pair<TermRecord, std::size_t> record_of(std::string_view term, std::size_t partitions,
                                             std::uint64_t local = 0, unsigned roles = 0);

}  // namespace lodgraph::connectivity
