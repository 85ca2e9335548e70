#include "runtime/pipeline.hpp"

#include <doctest/doctest.h>

#include <numeric>
#include <thread>

#include "runtime/error.hpp"
#include "runtime/parallel.hpp"

namespace lodgraph {

TEST_CASE("ordered stages see the items in order, however the allowance of threads changes") {
  for (const unsigned threads : {1U, 2U, 7U}) {
    set_thread_count(threads);
    std::vector<unsigned> slots(pipeline_slots());
    std::vector<unsigned> first;
    std::vector<unsigned> second;
    unsigned next = 0;
    const auto make = [&](std::size_t slot) {
      if (next % 100 == 0) set_thread_allowance(1 + next / 100 % threads);
      return (slots[slot] = next++) < 2000;
    };
    const auto dawdle = [&](std::size_t slot) {
      if (slots[slot] % 7 == 0) std::this_thread::yield();
    };
    run_pipeline(
        make,
        {parallel_stage(dawdle), ordered_stage([&](std::size_t slot) { first.push_back(slots[slot]); }),
         parallel_stage(dawdle), ordered_stage([&](std::size_t slot) { second.push_back(slots[slot]); })});
    std::vector<unsigned> expected(2000);
    std::ranges::iota(expected, 0);
    CHECK(first == expected);
    CHECK(second == expected);
  }
}

TEST_CASE("an exception ends an endless pipeline or a parallel loop, and reaches the caller") {
  set_thread_count(4);
  int seen = 0;
  const auto fail_at_last = [&](std::size_t) {
    if (++seen == 100) fail("enough");
  };
  CHECK_THROWS_WITH(run_pipeline([](std::size_t) { return true; }, {ordered_stage(fail_at_last)}), "enough");
  const auto fail_once = [](std::size_t task) {
    if (task == 17) fail("task {}", task);
  };
  CHECK_THROWS_WITH(parallel_tasks(50, fail_once), "task 17");
}

}  // namespace lodgraph
