#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "runtime/large_array.hpp"

namespace lodgraph {

struct Lookup {
  std::uint64_t hash;
  std::uint32_t more_hash;
  std::uint32_t term;  // its place in the batch
};

// One part of the dictionary. It gives each distinct hash an entry, numbered from 0, and each entry room for an id.
class alignas(64) Shard {
 public:
  // Shards with different phases, from 0 to 1, grow at different moments, so the pipeline never waits for all.
  explicit Shard(double phase);

  // Writes each lookup's entry to entries[term], and sets bit `term` of `is_new` if it made that entry.
  // Returns how many it made. One thread at a time.
  std::size_t find_or_add(std::span<const Lookup> lookups, std::uint32_t* entries, std::uint64_t* is_new);

  // Ids never move, so any thread may use them while another adds entries.
  [[nodiscard]] std::uint32_t& id_of(std::uint32_t entry) const {
    const std::uint64_t place = entry + first_segment_size;
    const unsigned segment = 63U - std::countl_zero(place);
    return segment_starts_[segment][place - (std::uint64_t{1} << segment)];
  }

 private:
  struct Cell {
    std::uint64_t hash;
    std::uint32_t more_hash;
    std::uint32_t entry_plus_one;  // 0: free
  };
  static constexpr std::uint64_t first_segment_size = 1024;

  void reserve(std::uint64_t entries);

  // Segment s has 2^s ids.
  std::array<std::uint32_t*, 34> segment_starts_{};
  std::array<LargeArray<std::uint32_t>, 34> segments_;
  alignas(64) LargeArray<Cell> cells_;
  std::uint64_t entries_ = 0;
};

}  // namespace lodgraph
