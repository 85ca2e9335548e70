#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "graph/adjacency.hpp"
#include "runtime/tally.hpp"

namespace lodgraph::query {

// The first objects of some pairs of a subject and a predicate, in a few megabytes. Any thread may use it.
class HubCache {
 public:
  static constexpr std::size_t most_objects_each = std::size_t{1} << 16;

  struct Objects {
    std::vector<VertexId> first;
    std::uint64_t next_edge = 0;  // of the subject, from which on there may be more
  };

  // `find` gives the Objects if they are not kept.
  std::shared_ptr<const Objects> get(std::uint64_t subject, std::uint64_t predicate, auto find) {
    const std::uint64_t key = subject << 32U | predicate;
    std::unique_lock lock(mutex_);
    if (const auto known = kept_.find(key); known != kept_.end()) return known->second;
    lock.unlock();
    const auto objects = std::make_shared<const Objects>(find());
    lock.lock();
    if (bytes_ > most_bytes) {
      kept_.clear();
      bytes_ = 0;
    }
    bytes_ += bytes_per_entry + sizeof(VertexId) * objects->first.capacity();
    return kept_[key] = objects;
  }

 private:
  static constexpr std::size_t most_bytes = std::size_t{4} << 20;
  static constexpr std::size_t bytes_per_entry = 128;

  std::mutex mutex_;
  HashMap<std::uint64_t, std::shared_ptr<const Objects>> kept_;
  std::size_t bytes_ = 0;
};

}  // namespace lodgraph::query
