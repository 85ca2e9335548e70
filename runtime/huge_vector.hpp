#pragma once

#include <cstddef>
#include <vector>

namespace lodgraph {

// On huge pages if it is large. `release_huge` must get the same size.
void* allocate_huge(std::size_t bytes);
void release_huge(void* address, std::size_t bytes);

template <class T>
struct HugeAllocator {
  using value_type = T;

  HugeAllocator() = default;
  template <class Other>
  explicit HugeAllocator(const HugeAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_huge(count * sizeof(T))); }
  void deallocate(T* values, std::size_t count) { release_huge(values, count * sizeof(T)); }
  bool operator==(const HugeAllocator&) const = default;
};

// For a table that grows and is read at random, where most of the time would go into missing the TLB. Unlike a
// LargeArray it never goes to disk.
template <class T>
using HugeVector = std::vector<T, HugeAllocator<T>>;

}  // namespace lodgraph
