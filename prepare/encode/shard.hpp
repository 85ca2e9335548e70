#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/large_array.hpp"

namespace lodgraph {

struct Lookup {
  std::uint64_t hash;
  std::uint32_t more_hash;
  std::uint32_t term;  // its place in the batch
};

// One part of the dictionary. It gives each distinct hash a place for its id. Places never move, so any thread
// may use them while another adds more.
class alignas(64) Shard {
 public:
  // Shards with different phases, from 0 to 1, grow at different moments, so the pipeline never waits for all.
  explicit Shard(double phase);

  // Writes each lookup's place to places[term], and sets bit `term` of `is_new` if it made that place.
  // Returns how many it made. One thread at a time.
  std::size_t find_or_add(std::span<const Lookup> lookups, std::uint32_t** places, std::uint64_t* is_new);

  // Those whose hash lies in one of `parts` equal ranges, each with its id as the `term`.
  [[nodiscard]] std::vector<Lookup> entries_of(std::size_t part, std::size_t parts) const;

 private:
  struct Cell {
    std::uint64_t hash;
    std::uint32_t more_hash;
    std::uint32_t entry_plus_one;  // 0: free
  };

  void ready_next_table();
  void reserve(std::uint64_t entries);

  LargeArray<Cell> cells_;
  LargeArray<Cell> next_cells_;
  std::size_t cells_touched_ = 0;  // of those
  std::vector<LargeArray<std::uint32_t>> id_blocks_;
  std::vector<std::uint32_t*> id_pages_;  // the same ids, in pages of one size
  std::uint64_t entries_ = 0;
};

}  // namespace lodgraph
