// Carries items through a row of stages on all threads.
//
// A thread takes an item as far as it can, so the item's data stays in that core's cache. An item that reaches
// an ordered stage before its turn is parked there, and the thread takes other work: nobody spins, and a thread
// sleeps only when every slot is in use. An item lives in a slot, whose index the caller maps to its own
// buffers.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace lodgraph {

struct Stage {
  enum class Kind {
    parallel,  // any number of items at once
    ordered,   // one item at a time, in the order in which they were made
  };
  Kind kind;
  std::function<void(std::size_t slot)> work;
};

inline Stage parallel_stage(std::function<void(std::size_t)> work) {
  return {Stage::Kind::parallel, std::move(work)};
}
inline Stage ordered_stage(std::function<void(std::size_t)> work) {
  return {Stage::Kind::ordered, std::move(work)};
}

// Asked before each item is made. When it is due, the items under way are finished, and then `work` is called
// with all threads at its disposal.
struct Pause {
  std::function<bool()> is_due;
  std::function<void()> work;
};

// How many items are under way at most.
std::size_t pipeline_slots();

// `make` fills a slot with the next item, or returns false at the end. It runs on one thread at a time.
// An exception from it or from a stage stops the pipeline and is rethrown.
void run_pipeline(const std::function<bool(std::size_t slot)>& make, const std::vector<Stage>& stages,
                  const Pause& pause = {});

}  // namespace lodgraph
