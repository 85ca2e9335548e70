// How a process keeps its memory budget.
//
// - What grows with a graph is a LargeArray. Those are counted, and go to scratch files once `table_memory` is
//   used up.
// - Mapped files, those included, give their pages back whenever the process holds more than the budget.
// - The kernel refuses any other allocation that would pass it by a quarter, which becomes std::bad_alloc.
#pragma once

#include <algorithm>
#include <cstdint>

namespace lodgraph {

// The program and its buffers need this much. A smaller budget only shrinks the tables.
constexpr std::uint64_t least_memory = std::uint64_t{64} << 20;

// The rest of a budget is for buffers and mapped pages.
constexpr std::uint64_t tables_within(std::uint64_t budget) {
  return budget - std::min(budget / 2, budget / 8 + least_memory / 2);
}
constexpr std::uint64_t budget_for_tables(std::uint64_t tables) {
  return std::min(2 * tables, (tables + least_memory / 2) / 7 * 8 + 8);
}

void set_memory_budget(std::uint64_t bytes);
std::uint64_t memory_budget();
inline std::uint64_t table_memory() { return tables_within(memory_budget()); }

// The third of the rules above. Call it once the budget and the thread count are set.
void cap_allocations();
// For work whose tables are ordinary containers, and which starts no thread but the team's: from now on the
// process may allocate `table_memory` more.
void cap_further_allocations();

}  // namespace lodgraph
