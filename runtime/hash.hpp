#pragma once

// Terms are short, so the call into a shared library would cost as much as the hash.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstdint>
#include <string_view>

namespace lodgraph {

inline std::uint64_t hash64(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }
inline XXH128_hash_t hash128(std::string_view bytes) { return XXH3_128bits(bytes.data(), bytes.size()); }

__extension__ using WideProduct = unsigned __int128;

// A hash of two numbers in two multiplications, for tables in memory.
inline std::uint64_t mixed(std::uint64_t one, std::uint64_t other = 0) {
  const auto folded = [](WideProduct product) { return static_cast<std::uint64_t>(product ^ product >> 64U); };
  constexpr WideProduct golden = 0x9E3779B97F4A7C15;
  return folded(golden * (folded(golden * one) + other));
}

// Maps evenly spread bits to a number below `bound`, without dividing.
inline std::uint64_t scaled_below(std::uint64_t bits, std::uint64_t bound) {
  return static_cast<std::uint64_t>(WideProduct{bits} * bound >> 64U);
}

}  // namespace lodgraph
