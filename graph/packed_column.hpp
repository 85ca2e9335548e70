// Unsigned integers in the fewest whole bytes that hold the largest of them, little-endian.
//
// Reading loads eight bytes and masks them, so it never branches on the width. Seven readable bytes must
// therefore follow the last value.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

namespace lodgraph {

static_assert(std::endian::native == std::endian::little, "prepared graphs are mapped as they are stored");

constexpr std::size_t packed_padding = 7;

constexpr unsigned packed_width(std::uint64_t largest) {
  return std::max(1U, (static_cast<unsigned>(std::bit_width(largest)) + 7) / 8);
}

class PackedColumn {
 public:
  PackedColumn() = default;
  PackedColumn(const char* bytes, unsigned width)
      : bytes_(bytes), width_(width), mask_(UINT64_MAX >> (64 - 8 * width)) {}

  std::uint64_t operator[](std::uint64_t index) const {
    std::uint64_t word = 0;
    std::memcpy(&word, address_of(index), sizeof word);
    return word & mask_;
  }
  [[nodiscard]] const char* address_of(std::uint64_t index) const { return bytes_ + index * width_; }

 private:
  const char* bytes_ = nullptr;
  std::uint64_t width_ = 0;
  std::uint64_t mask_ = 0;
};

// Writes value_at(0) to value_at(count - 1) at `out`, and no byte beyond them.
void pack_values(char* out, unsigned width, std::size_t count, auto value_at) {
  const char* const end = out + count * width;
  std::size_t index = 0;
  for (; end - out >= 8; out += width) {
    const std::uint64_t value = value_at(index++);
    std::memcpy(out, &value, sizeof value);
  }
  for (; out != end; out += width) {
    const std::uint64_t value = value_at(index++);
    std::memcpy(out, &value, width);
  }
}

}  // namespace lodgraph
