#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace lodgraph {

// Like realloc, but on huge pages if it is large. Those are moved and not copied, so no memory is touched.
void* enlarge_huge(void* address, std::size_t bytes, std::size_t new_bytes);
void release_huge(void* address, std::size_t bytes);

// For a table that grows and is read at random. In a std::vector most of the time would go into missing the
// TLB, and into the kernel's clearing of each doubled copy. Unlike a LargeArray it never goes to disk.
template <class T>
class HugeVector {
 public:
  HugeVector() = default;
  explicit HugeVector(std::size_t size, const T& value = T()) { resize(size, value); }
  HugeVector(HugeVector&& other) noexcept { swap(other); }
  HugeVector& operator=(HugeVector&& other) noexcept {
    swap(other);
    return *this;
  }
  ~HugeVector() { release_huge(values_, capacity_ * sizeof(T)); }

  void swap(HugeVector& other) noexcept {
    std::swap(values_, other.values_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] T* data() const { return values_; }
  [[nodiscard]] T* begin() const { return values_; }
  [[nodiscard]] T* end() const { return values_ + size_; }
  // Through a span, which the checked build tests the index against.
  T& operator[](std::size_t index) const { return std::span(values_, size_)[index]; }

  void clear() { size_ = 0; }
  void emplace_back() { std::construct_at(extend(1)); }
  void append_range(std::span<const T> more) { std::ranges::copy(more, extend(more.size())); }
  // It never shrinks.
  void resize(std::size_t size, const T& value = T()) {
    const std::size_t more = size - std::min(size, size_);
    std::uninitialized_fill_n(extend(more), more, value);
  }

 private:
  T* extend(std::size_t count) {
    if (count > capacity_ - size_) [[unlikely]]
      reserve(std::max(size_ + count, 2 * capacity_));
    return values_ + std::exchange(size_, size_ + count);
  }

  void reserve(std::size_t capacity) {
    static_assert(std::is_trivially_copyable_v<T>);
    values_ = static_cast<T*>(enlarge_huge(values_, capacity_ * sizeof(T), capacity * sizeof(T)));
    capacity_ = capacity;
  }

  T* values_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace lodgraph
