#include "runtime/budget.hpp"

#include <omp.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <vector>

#include "runtime/file.hpp"
#include "runtime/memory.hpp"
#include "runtime/parallel.hpp"
#include "runtime/scratch.hpp"

namespace lodgraph {
namespace {

// The process's control group and its ancestors, since a limit on any of them binds.
std::vector<fs::path> control_groups() {
  std::vector<fs::path> folders{"/sys/fs/cgroup"};
  std::ifstream membership("/proc/self/cgroup");
  for (std::string line; std::getline(membership, line);) {
    if (!line.starts_with("0::/")) continue;
    for (const fs::path& part : fs::path(line.substr(4))) folders.push_back(folders.back() / part);
  }
  return folders;
}

// The numbers that open a file. "max", which means no limit, gives none.
std::vector<std::int64_t> numbers_in(const fs::path& path) {
  std::vector<std::int64_t> numbers;
  std::ifstream in(path);
  for (std::int64_t number = 0; in >> number;) numbers.push_back(number);
  return numbers;
}

}  // namespace

void adopt_budget(const Budget& budget) {
  // A thread's buffers take up to a quarter of this.
  const std::uint64_t affordable = std::max<std::uint64_t>(2, budget.memory / (least_memory / 2));
  set_thread_count(static_cast<unsigned>(std::min<std::uint64_t>(budget.most_threads, affordable)));
  set_thread_allowance(budget.threads);
  set_scratch_folder(budget.scratch);
  set_memory_budget(budget.memory);
  cap_allocations();
}

unsigned usable_cores() {
  std::int64_t cores = omp_get_num_procs();
  const auto apply = [&](const std::vector<std::int64_t>& quota_and_period) {
    if (quota_and_period.size() != 2 || quota_and_period[0] <= 0) return;
    cores = std::min(cores, (quota_and_period[0] + quota_and_period[1] - 1) / quota_and_period[1]);
  };
  for (const fs::path& group : control_groups()) apply(numbers_in(group / "cpu.max"));
  std::vector<std::int64_t> version1 = numbers_in("/sys/fs/cgroup/cpu/cpu.cfs_quota_us");
  for (const std::int64_t period : numbers_in("/sys/fs/cgroup/cpu/cpu.cfs_period_us"))
    version1.push_back(period);
  apply(version1);
  return static_cast<unsigned>(cores);
}

std::uint64_t usable_memory() {
  std::uint64_t bytes = UINT64_MAX;
  std::ifstream meminfo("/proc/meminfo");
  for (std::string word; meminfo >> word;) {
    if (word == "MemAvailable:" && meminfo >> bytes) bytes *= 1024;
  }
  std::vector<fs::path> limits{"/sys/fs/cgroup/memory/memory.limit_in_bytes"};
  for (const fs::path& group : control_groups()) limits.push_back(group / "memory.max");
  for (const fs::path& path : limits) {
    for (const std::int64_t limit : numbers_in(path)) bytes = std::min<std::uint64_t>(bytes, limit);
  }
  return bytes;
}

}  // namespace lodgraph
