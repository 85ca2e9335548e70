#pragma once

#include <algorithm>
#include <cstring>
#include <new>
#include <span>
#include <string_view>

#include "runtime/handle.hpp"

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
  // On AMD processors the kernel copies three times slower to an address that is a few bytes off the source's.
  static constexpr std::align_val_t alignment{64};
  static void release(char* bytes) { ::operator delete(bytes, alignment); }
  using Bytes = Handle<char, release>;

  [[gnu::noinline]] void grow(std::size_t needed) {
    capacity_ = std::max(needed, 2 * capacity_);
    Bytes larger(static_cast<char*>(::operator new(capacity_, alignment)));
    std::copy_n(bytes_.get(), size_, larger.get());
    bytes_ = std::move(larger);
  }

  Bytes bytes_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace lodgraph
