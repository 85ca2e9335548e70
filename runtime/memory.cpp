#include "runtime/memory.hpp"

#include <pthread.h>
#include <sys/resource.h>

#include <atomic>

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

}  // namespace

void set_memory_budget(std::uint64_t bytes) { budget_bytes = bytes; }
std::uint64_t memory_budget() { return budget_bytes; }

void cap_allocations() {
#ifdef __SANITIZE_ADDRESS__
  constexpr bool has_shadow_memory = true;  // terabytes, which the limit would count
#else
  constexpr bool has_shadow_memory = false;
#endif
  rlimit limit{};
  if (has_shadow_memory || memory_budget() > UINT64_MAX / 2 || ::getrlimit(RLIMIT_DATA, &limit) != 0) return;
  const std::uint64_t threads = 3 * thread_count() + 2;  // decoders have two for each of ours
  const std::uint64_t allowed = std::max(memory_budget(), least_memory) / 4 * 5;
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, allowed + threads * stack_of_a_thread());
  ::setrlimit(RLIMIT_DATA, &limit);
}

}  // namespace lodgraph
