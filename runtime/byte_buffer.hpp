#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>

namespace lodgraph {

// Growable bytes that, unlike a string's, are not cleared before they are written.
class ByteBuffer {
 public:
  [[nodiscard]] char* data() { return bytes_.get(); }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] std::string_view view() const { return {bytes_.get(), size_}; }

  // At least `count` bytes after the content. Write there, then call `resize`.
  std::span<char> room(std::size_t count) {
    if (count > capacity_ - size_ || !bytes_) grow(size_ + count);
    return {bytes_.get() + size_, capacity_ - size_};
  }
  // Up to the capacity.
  void resize(std::size_t size) { size_ = size; }

  void append(std::string_view text) {
    std::ranges::copy(text, room(text.size()).data());
    size_ += text.size();
  }
  void drop_front(std::size_t count) {
    if (count != 0) std::memmove(bytes_.get(), bytes_.get() + count, size_ - count);
    size_ -= count;
  }

 private:
  void grow(std::size_t needed) {
    capacity_ = std::max(needed, 2 * capacity_);
    auto larger = std::make_unique_for_overwrite<char[]>(capacity_);
    std::copy_n(bytes_.get(), size_, larger.get());
    bytes_ = std::move(larger);
  }

  std::unique_ptr<char[]> bytes_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace lodgraph
