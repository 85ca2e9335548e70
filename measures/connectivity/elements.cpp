#include "measures/connectivity/elements.hpp"

#include <algorithm>
#include <utility>

namespace lodgraph::connectivity {

void ElementBlock::add(std::span<const Occurrence> occurrences) {
  collect_holders(plan_, occurrences, holders_);
  counts_.add(occurrences.front().assignment.kind, holders_);
  if (occurrences.size() == 1) return;
  const Position element = position_of(plan_, occurrences.front());
  const auto are_alike = [&](const Occurrence& a, const Occurrence& b) {
    if (a.member != b.member) return false;
    const std::uint64_t vertices = plan_.members[a.member].vertices;
    return (a.assignment.local < vertices) == (b.assignment.local < vertices);
  };
  for (std::size_t i = 0; i < occurrences.size(); ++i) {
    Assignment assignment = occurrences[i].assignment;
    assignment.element = element;
    assignment.is_shared = holders_.size() > 1;
    assignment.is_merged = (i != 0 && are_alike(occurrences[i - 1], occurrences[i])) ||
                           (i + 1 != occurrences.size() && are_alike(occurrences[i], occurrences[i + 1]));
    assignments_[occurrences[i].member].push_back(assignment);
  }
}

void ElementBlock::write(std::uint64_t key, ExchangeWriter& assignments, ExchangeWriter& counts) {
  assignments.write(key, assignments_);
  counts_.write(counts, key);
}

void for_each_element(const ExchangeBlock& block,
                      const std::function<void(std::span<const Occurrence>)>& visit) {
  std::vector<Occurrence> all;
  for (std::size_t member = 0; member < block.buckets(); ++member) {
    for (const Assignment& assignment : block.slice<Assignment>(member))
      all.push_back({static_cast<MemberId>(member), assignment});
  }
  const auto element_of = [](const Occurrence& occurrence) { return occurrence.assignment.element; };
  std::ranges::stable_sort(all, {}, element_of);
  for (auto first = all.begin(); first != all.end();) {
    const auto last = std::find_if(
        first, all.end(), [&](const Occurrence& other) { return element_of(other) != element_of(*first); });
    visit({std::exchange(first, last), last});
  }
}

ElementTables::ElementTables(const Plan& plan)
    : plan_(plan),
      assignments_(open_store(plan, {Store::elements, Store::closure})),
      blank_nodes_(open_store(plan, {Store::blank_nodes})) {}

LargeArray<ElementOfTerm> ElementTables::of(MemberId member) const {
  constexpr Position position_mask = (Position{1} << position_bits) - 1;
  LargeArray<ElementOfTerm> table =
      tabulate(plan_.members[member].terms(), [start = plan_.members[member].start](std::uint64_t local) {
        return ElementOfTerm{(start + local) & position_mask, false, false, false, false, {}};
      });
  parallel_tasks(assignments_.blocks().size(), [&](std::size_t block) {
    for (const Assignment& each : assignments_.blocks()[block].slice<Assignment>(member))
      table[each.local] = {
          each.element & position_mask, each.is_shared, each.is_merged, false, true, each.kind};
  });
  const std::span blanks = blocks_of(blank_nodes_, member);
  parallel_tasks(blanks.size(), [&](std::size_t block) {
    for (const VertexId vertex : blanks[block].slice<VertexId>()) table[vertex].is_blank = true;
  });
  return table;
}

}  // namespace lodgraph::connectivity
