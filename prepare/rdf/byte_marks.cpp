#include "prepare/rdf/byte_marks.hpp"

#include <algorithm>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace lodgraph {
namespace {

constexpr std::size_t vector_size = 32;

std::uint32_t members_among(std::string_view bytes, const ByteSet& set) {
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) bits |= (set.contains(bytes[i]) ? 1U : 0U) << i;
  return bits;
}

#ifdef __x86_64__

bool has_avx2() { return __builtin_cpu_supports("avx2"); }

// The low half of a byte picks its row of the set, and the high half picks the bit.
[[gnu::target("avx2")]] inline std::uint32_t members_among_avx2(const char* text, __m256i rows) {
  const __m256i bit_of_high_half = _mm256_set_epi64x(0, static_cast<long long>(0x8040201008040201), 0,
                                                     static_cast<long long>(0x8040201008040201));
  const __m256i bytes = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(text));
  const __m256i high = _mm256_and_si256(_mm256_srli_epi16(bytes, 4), _mm256_set1_epi8(0x0F));
  const __m256i hits =
      _mm256_and_si256(_mm256_shuffle_epi8(rows, bytes), _mm256_shuffle_epi8(bit_of_high_half, high));
  return ~static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(hits, _mm256_setzero_si256())));
}

[[gnu::target("avx2")]] inline __m256i rows_avx2(const ByteSet& set) {
  return _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(set.rows())));
}

// Marks the whole vectors of the text, and returns how many bytes that was.
[[gnu::target("avx2")]] std::size_t mark_avx2(std::string_view text, const ByteSet& set, char* bits) {
  const __m256i rows = rows_avx2(set);
  const std::size_t vectors = text.size() / vector_size;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < vectors; ++i) {
    const std::uint32_t members = members_among_avx2(text.data() + i * vector_size, rows);
    std::memcpy(bits + i * sizeof members, &members, sizeof members);
  }
  return vectors * vector_size;
}

// The text is at least one vector long; the last vector overlaps the one before.
[[gnu::target("avx2")]] bool holds_any_avx2(std::string_view text, const ByteSet& set) {
  const __m256i rows = rows_avx2(set);
  const std::size_t last = text.size() - vector_size;
  std::uint32_t members = members_among_avx2(text.data() + last, rows);
  for (std::size_t at = 0; at < last; at += vector_size) members |= members_among_avx2(text.data() + at, rows);
  return members != 0;
}

#endif

}  // namespace

void ByteMarks::mark(std::string_view text, const ByteSet& set) {
  constexpr std::size_t padding = 24;  // `next` loads whole words
  char* const bits = bits_.room(text.size() / 8 + padding).data();
  std::size_t done = 0;
#ifdef __x86_64__
  if (has_avx2()) done = mark_avx2(text, set, bits);
#endif
  for (; done + vector_size <= text.size(); done += vector_size) {
    const std::uint32_t members = members_among(text.substr(done, vector_size), set);
    std::memcpy(bits + done / 8, &members, sizeof members);
  }
  const std::array<std::uint32_t, padding / 4> last{members_among(text.substr(done), set) |
                                                    1U << (text.size() - done)};
  std::memcpy(bits + done / 8, last.data(), padding);
}

bool holds_any(std::string_view text, const ByteSet& set) {
#ifdef __x86_64__
  if (text.size() >= vector_size && has_avx2()) return holds_any_avx2(text, set);
#endif
  return std::ranges::any_of(text, [&](char c) { return set.contains(c); });
}

}  // namespace lodgraph
