// OpenMP behind a few functions, so that no exception crosses a parallel region and no result depends on the
// number of threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace lodgraph {

// The most threads that this process will ever use at once, and so the number to size buffers for.
void set_thread_count(unsigned count);
unsigned thread_count();
// How many of them it may use now. A batch raises this as other datasets finish. Safe in a signal handler.
void set_thread_allowance(unsigned count);
unsigned thread_allowance();
// Of the calling thread, below thread_count().
unsigned thread_index();

// Runs `work` once on each of `threads` threads, and rethrows the first exception when all have ended.
void on_threads(unsigned threads, const std::function<void()>& work);

// Calls task(0) to task(count - 1), each on the next free thread. Within a task, it uses only that thread.
void parallel_tasks(std::size_t count, const std::function<void(std::size_t)>& task);

constexpr std::size_t default_grain = std::size_t{1} << 15;

// Calls work(begin, end) for the ranges that cut [0, size) at the multiples of `grain`.
template <class Work>
void parallel_ranges(std::size_t size, Work work, std::size_t grain = default_grain) {
  parallel_tasks((size + grain - 1) / grain,
                 [&](std::size_t range) { work(range * grain, std::min(size, (range + 1) * grain)); });
}

// The same, returning what each call returned, in the order of the ranges. A sum over them has a fixed order.
template <class Work>
auto map_ranges(std::size_t size, Work work, std::size_t grain = default_grain) {
  std::vector<std::invoke_result_t<Work, std::size_t, std::size_t>> results((size + grain - 1) / grain);
  parallel_ranges(
      size, [&](std::size_t begin, std::size_t end) { results[begin / grain] = work(begin, end); }, grain);
  return results;
}

template <class Work>
auto sum_ranges(std::size_t size, Work work, std::size_t grain = default_grain) {
  std::invoke_result_t<Work, std::size_t, std::size_t> total{};
  for (const auto& part : map_ranges(size, work, grain)) total += part;
  return total;
}

// Sorts a piece on each thread, and merges the pieces in pairs. No two values may be equivalent but different.
template <class T>
void parallel_sort(std::span<T> values, auto comes_first) {
  std::size_t piece = std::max(default_grain, values.size() / thread_allowance() + 1);
  T* const first = values.data();
  parallel_ranges(
      values.size(),
      [&](std::size_t begin, std::size_t end) { std::sort(first + begin, first + end, comes_first); }, piece);
  for (; piece < values.size(); piece *= 2) {
    const auto merge = [&](std::size_t begin, std::size_t end) {
      std::inplace_merge(first + begin, first + std::min(end, begin + piece), first + end, comes_first);
    };
    parallel_ranges(values.size(), merge, 2 * piece);
  }
}

// Turns the size of each range into its start, and returns the total.
inline std::uint64_t sizes_to_starts(std::vector<std::uint64_t>& sizes) {
  std::uint64_t total = 0;
  for (std::uint64_t& size : sizes) total += std::exchange(size, total);
  return total;
}

// One value for each thread, which no two share a cache line of.
template <class T>
class PerThread {
 public:
  T& local() { return slots_[thread_index()].value; }
  void for_each(auto visit) {
    for (Slot& slot : slots_) visit(slot.value);
  }

 private:
  struct alignas(64) Slot {
    T value{};
  };
  std::vector<Slot> slots_{thread_count()};
};

}  // namespace lodgraph
