// Finds the next byte of a set without looking at the bytes between. One vectorised pass makes a bit for every
// byte of the text; each search is then a shift and a count of zeros, with no branch on the length of a term.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "runtime/byte_buffer.hpp"

namespace lodgraph {

// A set of ASCII bytes, laid out for a vector table lookup: bit h of row l stands for the byte 16 h + l.
class ByteSet {
 public:
  // The bytes of `members`, and all bytes below `below`.
  constexpr explicit ByteSet(std::string_view members, unsigned below = 0) {
    for (const char c : members) add(static_cast<unsigned char>(c));
    for (unsigned byte = 0; byte < below; ++byte) add(byte);
  }

  [[nodiscard]] constexpr bool contains(char c) const {
    const unsigned byte = static_cast<unsigned char>(c);
    return (rows_[byte % 16] >> (byte / 16) & 1U) != 0;
  }
  [[nodiscard]] const std::uint8_t* rows() const { return rows_.data(); }

 private:
  constexpr void add(unsigned byte) { rows_.at(byte % 16) |= static_cast<std::uint8_t>(1U << (byte / 16)); }

  std::array<std::uint8_t, 16> rows_{};
};

class ByteMarks {
 public:
  void mark(std::string_view text, const ByteSet& set);

  // The first position from `from` on whose byte is in the set, or else the size of the text.
  // It looks at 112 bits or more at once: many IRIs are about as long as one word has bits, and a branch on
  // which word holds the answer would be mispredicted.
  [[nodiscard]] std::size_t next(std::size_t from) const {
    const char* const bits = bits_.view().data();
    for (;; from += 112) {
      std::uint64_t near = 0;
      std::uint64_t far = 0;
      std::memcpy(&near, bits + from / 8, sizeof near);
      std::memcpy(&far, bits + from / 8 + 7, sizeof far);
      near >>= from % 8;
      far >>= from % 8;
      const std::uint64_t is_far = -static_cast<std::uint64_t>(near == 0);
      const std::uint64_t word = near | (far & is_far);
      if (word != 0) return from + (56 & is_far) + std::countr_zero(word);
    }
  }

 private:
  ByteBuffer bits_;
};

// Whether any byte of `text` is in the set.
bool holds_any(std::string_view text, const ByteSet& set);

}  // namespace lodgraph
