#include "runtime/parallel.hpp"

#include <omp.h>

#include <atomic>
#include <exception>
#include <mutex>

#include "runtime/mapped_file.hpp"

namespace lodgraph {
namespace {

unsigned most_threads = 1;
std::atomic<unsigned> allowed_threads = 1;

}  // namespace

void set_thread_count(unsigned count) {
  allowed_threads = most_threads = count;
  // Our regions name their size. Those inside igraph get one thread, or their sums would depend on the number.
  omp_set_num_threads(1);
}

unsigned thread_count() { return most_threads; }
void set_thread_allowance(unsigned count) { allowed_threads = count; }
unsigned thread_allowance() { return std::clamp(allowed_threads.load(), 1U, most_threads); }
unsigned thread_index() { return omp_get_thread_num(); }

void on_threads(unsigned threads, const std::function<void()>& work) {
  if (omp_get_level() != 0) return work();
  std::mutex mutex;
  std::exception_ptr failure;
#pragma omp parallel num_threads(threads)
  try {
    work();
  } catch (...) {
    const std::scoped_lock lock(mutex);
    if (!failure) failure = std::current_exception();
  }
  if (failure) std::rethrow_exception(failure);
}

void parallel_tasks(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count == 0) return;
  if (count == 1) return task(0);
  std::atomic<std::size_t> next = 0;
  // Always the whole team, since libgomp ends the threads that a smaller one leaves out.
  on_threads(thread_allowance(), [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      MappedFile::mind_budget();
      task(index);
    }
  });
}

}  // namespace lodgraph
