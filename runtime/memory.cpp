#include "runtime/memory.hpp"

#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>

#include <atomic>
#include <fstream>
#include <string>

#include "runtime/parallel.hpp"

namespace lodgraph {
namespace {

std::atomic<std::uint64_t> budget_bytes = UINT64_MAX;

// The kernel's limit counts stacks, though they are hardly touched, and clusters often make them huge.
std::uint64_t stack_of_a_thread() {
  pthread_attr_t attributes{};
  std::size_t usual = 0;
  pthread_getattr_default_np(&attributes);
  pthread_attr_getstacksize(&attributes, &usual);
  pthread_attr_destroy(&attributes);
  std::size_t in_team = 0;
  on_threads(std::min(2U, thread_count()), [&] {
    if (thread_index() == 0 || pthread_getattr_np(pthread_self(), &attributes) != 0) return;
    pthread_attr_getstacksize(&attributes, &in_team);
    pthread_attr_destroy(&attributes);
  });
  return std::max(usual, in_team);
}

void limit_data_to(std::uint64_t bytes) {
#ifdef __SANITIZE_ADDRESS__
  constexpr bool has_shadow_memory = true;  // terabytes, which the limit would count
#else
  constexpr bool has_shadow_memory = false;
#endif
  rlimit limit{};
  if (has_shadow_memory || memory_budget() > UINT64_MAX / 2 || ::getrlimit(RLIMIT_DATA, &limit) != 0) return;
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, bytes);
  ::setrlimit(RLIMIT_DATA, &limit);
}

}  // namespace

void set_memory_budget(std::uint64_t bytes) { budget_bytes = bytes; }
std::uint64_t memory_budget() { return budget_bytes; }

void cap_allocations() {
  // Left to itself, malloc learns to keep up to 64 MiB of freed buffers for each thread.
  if (memory_budget() / thread_count() < 2 * least_memory)
    ::mallopt(M_MMAP_THRESHOLD, 256 << 10);              // NOLINT(concurrency-mt-unsafe)
  const std::uint64_t threads = 3 * thread_count() + 2;  // decoders have two for each of ours
  limit_data_to(std::max(memory_budget(), least_memory) / 4 * 5 + threads * stack_of_a_thread());
}

void cap_further_allocations() {
  on_threads(thread_count(), [] {});  // so that their stacks are there
  std::ifstream status("/proc/self/status");
  std::uint64_t kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmData:" && status >> kibibytes)
      limit_data_to(1024 * kibibytes + tables_within(std::max(memory_budget(), least_memory)));
  }
}

}  // namespace lodgraph
