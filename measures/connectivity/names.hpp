// From positions and members to text.
#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "graph/prepared_graph.hpp"
#include "measures/connectivity/plan.hpp"
#include "runtime/parallel.hpp"

namespace lodgraph::connectivity {

// On any thread.
class Names {
 public:
  explicit Names(const Plan& plan);

  [[nodiscard]] std::string_view term(Position position) const;
  // The same, but a literal is as the index compares it.
  void append_element(std::string& text, Position element) const;
  // For a caller that will read most terms, since it first checks all those of the member.
  void prefetch(Position position, void (TermList::*stage)(std::uint64_t) const) const;

  // Separated by spaces. What would be mistaken in CSV, TSV, JSON or a spreadsheet is percent-encoded.
  void append_list(std::string& text, std::span<const MemberId> members) const {
    for (const MemberId member : members) text += listed_[member];
    if (!members.empty()) text.pop_back();
  }
  [[nodiscard]] std::string list(std::span<const MemberId> members) const;

 private:
  struct Terms {
    std::once_flag opened;
    std::optional<PreparedGraph> graph;
    std::optional<TermList> predicates;
    std::once_flag checked;
    std::optional<TermList> vertices;
  };

  // Rows repeat their subjects and predicates, and finding a term means reading past four others.
  using RecentTerms = std::array<std::pair<Position, std::string_view>, 512>;

  [[nodiscard]] Terms& terms_of(MemberId member) const;
  [[nodiscard]] std::string_view find_term(Position position) const;

  const Plan& plan_;
  std::vector<std::string> listed_;  // each with a space
  mutable std::vector<Terms> terms_;
  mutable PerThread<RecentTerms> recent_;
};

}  // namespace lodgraph::connectivity
