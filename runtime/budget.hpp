#pragma once

#include <cstdint>
#include <filesystem>

namespace lodgraph {

// What the work on one dataset may use.
struct Budget {
  unsigned threads = 1;               // to start with
  unsigned most_threads = 1;          // to which that may rise
  std::uint64_t memory = UINT64_MAX;  // bytes
  std::filesystem::path scratch;
};

// Makes it the budget of this process.
void adopt_budget(const Budget& budget);

// What this process may use, within its affinity mask and the limits of its control group.
unsigned usable_cores();
std::uint64_t usable_memory();

}  // namespace lodgraph
