#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include "runtime/mapped_file.hpp"
#include "runtime/parallel.hpp"

namespace lodgraph {

constexpr std::size_t huge_page_size = std::size_t{2} << 20;

// An array that is used mostly in order loses little on disk, so it is the first to go there.
enum class Access { random, in_order };

// Zeroed memory, straight from the kernel and on huge pages where it is large. A page costs nothing until it is
// touched, so the threads that fill it share the cost of clearing it. Past the budget it is a mapped scratch
// file.
class Pages {
 public:
  Pages() = default;
  explicit Pages(std::size_t bytes, Access access = Access::random);
  Pages(Pages&& other) noexcept { swap(other); }
  Pages& operator=(Pages&& other) noexcept {
    Pages(std::move(other)).swap(*this);
    return *this;
  }
  ~Pages();

  static std::uint64_t in_memory();
  // So much of `table_memory` is kept for random access.
  static void reserve(std::uint64_t bytes);

  [[nodiscard]] void* data() const { return address_; }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  void swap(Pages& other) noexcept {
    std::swap(address_, other.address_);
    std::swap(size_, other.size_);
    std::swap(access_, other.access_);
    std::swap(on_disk_, other.on_disk_);
  }
  void count(std::uint64_t bytes) const;

  void* address_ = nullptr;
  std::size_t size_ = 0;
  Access access_ = Access::random;
  std::unique_ptr<MappedFile> on_disk_;
};

// For one array after another, each used in order. It grows as needed, and forgets its content when it does.
class Room {
 public:
  template <class T>
  std::span<T> take(std::size_t count) {
    if (count * sizeof(T) > pages_.size()) {
      pages_ = {};
      pages_ = Pages((count + count / 4) * sizeof(T), Access::in_order);
    }
    return {static_cast<T*>(pages_.data()), count};
  }

 private:
  Pages pages_;
};

// A fixed number of zeroed values: the home of everything that grows with the graph.
template <class T>
class LargeArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  LargeArray() = default;
  explicit LargeArray(std::size_t size, Access access = Access::random) : pages_(size * sizeof(T), access) {}

  [[nodiscard]] std::size_t size() const { return pages_.size() / sizeof(T); }
  [[nodiscard]] T* data() { return static_cast<T*>(pages_.data()); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(pages_.data()); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] T* end() { return data() + size(); }
  [[nodiscard]] const T* end() const { return data() + size(); }
  T& operator[](std::size_t index) { return data()[index]; }
  const T& operator[](std::size_t index) const { return data()[index]; }

 private:
  Pages pages_;
};

// The array of value_at(0) to value_at(size - 1), which is called on all threads.
auto tabulate(std::size_t size, auto value_at, Access access = Access::random) {
  LargeArray<decltype(value_at(0))> values(size, access);
  parallel_ranges(size, [value_at, out = values.data()](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) out[index] = value_at(index);
  });
  return values;
}

// What `values` has at each of `places`.
template <class T, class Place>
LargeArray<T> gathered(const LargeArray<T>& values, const LargeArray<Place>& places) {
  return tabulate(places.size(), [&](std::size_t index) { return values[places[index]]; });
}

}  // namespace lodgraph
