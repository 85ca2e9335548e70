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
  // Small enough to be kept in a register.
  class View {
   public:
    explicit View(const char* bits) : bits_(bits) {}

    // The first position from `from` on whose byte is in the set, or else the size of the text.
    [[nodiscard]] std::size_t next(std::size_t from) const {
      for (;; from = (from | 7U) + 57) {
        std::uint64_t word = 0;
        std::memcpy(&word, bits_ + from / 8, sizeof word);
        word >>= from % 8;
        if (word != 0) return from + std::countr_zero(word);
      }
    }

   private:
    const char* bits_;
  };

  // Two sets cost little more than one.
  static void mark_both(std::string_view text, ByteMarks& one, const ByteSet& one_set, ByteMarks& other,
                        const ByteSet& other_set);
  void mark(std::string_view text, const ByteSet& set) { mark_both(text, *this, set, *this, set); }

  [[nodiscard]] View view() const { return View(bits_.view().data()); }
  [[nodiscard]] std::size_t next(std::size_t from) const { return view().next(from); }
  // The marks of the 64 bytes from 64 `index` on. The end of the text is marked too.
  [[nodiscard]] std::uint64_t word(std::size_t index) const {
    std::uint64_t marks = 0;
    std::memcpy(&marks, bits_.view().data() + index * sizeof marks, sizeof marks);
    return marks;
  }

 private:
  ByteBuffer bits_;
};

// Whether any byte of `text` is in the set.
bool holds_any(std::string_view text, const ByteSet& set);

}  // namespace lodgraph
