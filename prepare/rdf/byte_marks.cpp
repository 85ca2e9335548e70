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

// The low half of a byte picks its row of the set, and the high half picks the bit. A byte beyond ASCII gets
// the empty row, and a bit that it cannot match.
[[gnu::target("avx2")]] inline std::uint32_t members_among_avx2(const char* text, __m256i rows) {
  const auto powers_of_two = static_cast<long long>(0x8040201008040201);
  const __m256i bytes = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(text));
  const __m256i high = _mm256_and_si256(_mm256_srli_epi16(bytes, 4), _mm256_set1_epi8(0x0F));
  const __m256i bit = _mm256_shuffle_epi8(_mm256_set_epi64x(-1, powers_of_two, -1, powers_of_two), high);
  return _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_and_si256(_mm256_shuffle_epi8(rows, bytes), bit), bit));
}

[[gnu::target("avx2")]] inline __m256i rows_avx2(const ByteSet& set) {
  return _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(set.rows())));
}

// Marks the whole vectors of the text, and returns how many bytes that was.
[[gnu::target("avx2")]] std::size_t mark_avx2(std::string_view text, const ByteSet& one_set, char* one,
                                              const ByteSet& other_set, char* other) {
  const __m256i one_rows = rows_avx2(one_set);
  const __m256i other_rows = rows_avx2(other_set);
  const std::size_t vectors = text.size() / vector_size;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < vectors; ++i) {
    const std::uint32_t in_one = members_among_avx2(text.data() + i * vector_size, one_rows);
    const std::uint32_t in_other = members_among_avx2(text.data() + i * vector_size, other_rows);
    std::memcpy(one + i * sizeof in_one, &in_one, sizeof in_one);
    std::memcpy(other + i * sizeof in_other, &in_other, sizeof in_other);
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

// `next` loads whole words.
constexpr std::size_t marks_padding = 16;

// From `done` on, and then the mark that stands for the end of the text.
void mark_rest(std::string_view text, std::size_t done, const ByteSet& set, char* bits) {
  for (; done + vector_size <= text.size(); done += vector_size) {
    const std::uint32_t members = members_among(text.substr(done, vector_size), set);
    std::memcpy(bits + done / 8, &members, sizeof members);
  }
  const std::array<std::uint32_t, marks_padding / 4> last{members_among(text.substr(done), set) |
                                                          1U << (text.size() - done)};
  std::memcpy(bits + done / 8, last.data(), marks_padding);
}

}  // namespace

void ByteMarks::mark_both(std::string_view text, ByteMarks& one, const ByteSet& one_set, ByteMarks& other,
                          const ByteSet& other_set) {
  char* const one_bits = one.bits_.room(text.size() / 8 + marks_padding).data();
  char* const other_bits = other.bits_.room(text.size() / 8 + marks_padding).data();
  std::size_t done = 0;
#ifdef __x86_64__
  if (has_avx2()) done = mark_avx2(text, one_set, one_bits, other_set, other_bits);
#endif
  mark_rest(text, done, one_set, one_bits);
  mark_rest(text, done, other_set, other_bits);
}

bool holds_any(std::string_view text, const ByteSet& set) {
#ifdef __x86_64__
  if (text.size() >= vector_size && has_avx2()) return holds_any_avx2(text, set);
#endif
  return std::ranges::any_of(text, [&](char c) { return set.contains(c); });
}

}  // namespace lodgraph
