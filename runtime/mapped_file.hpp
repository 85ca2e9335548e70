#pragma once

#include <atomic>
#include <cstddef>
#include <string_view>

#include "runtime/file.hpp"

namespace lodgraph {

// A whole file, mapped. It stays readable when the file is closed, replaced or deleted. Its pages count against
// the memory budget: they are given back when that is exceeded, and return when they are next touched.
class MappedFile {
 public:
  enum class Mode { read, write };

  explicit MappedFile(const File& file, Mode mode = Mode::read);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  [[nodiscard]] std::string_view bytes() const { return {static_cast<const char*>(address_), size_}; }
  [[nodiscard]] void* address() const { return address_; }

  // A thread watches the budget, but may wait for a core while pages are mapped at gigabytes a second. So every
  // parallel task calls the first of these, and a loop that jumps about, with up to a megabyte mapped by each
  // jump, calls the second. Both cost one test while memory is ample.
  static void mind_budget() {
    if (is_watched.load(std::memory_order_relaxed)) [[unlikely]]
      look_if_due();
  }
  static void count_jump() {
    constexpr unsigned jumps_per_look = 8;
    thread_local unsigned jumps = 0;
    if (is_watched.load(std::memory_order_relaxed) && ++jumps % jumps_per_look == 0) [[unlikely]]
      look_if_due();
  }

 private:
  static void look_if_due();

  static inline std::atomic<bool> is_watched = false;
  void* address_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace lodgraph
