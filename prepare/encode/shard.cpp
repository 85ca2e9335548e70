#include "prepare/encode/shard.hpp"

#include <cmath>

namespace lodgraph {
namespace {

// Far enough ahead to hide a miss to main memory.
constexpr std::size_t prefetch_distance = 24;

// Rises with the hash, so a table is copied into a larger one from front to back.
std::size_t home_of(std::uint64_t hash, std::size_t cells) {
  __extension__ using Wide = unsigned __int128;
  return static_cast<std::size_t>(Wide{hash} * cells >> 64U);
}

}  // namespace

Shard::Shard(double phase) : cells_(static_cast<std::size_t>(1024 * std::exp2(phase))) {}

void Shard::reserve(std::uint64_t entries) {
  for (unsigned segment = std::countr_zero(first_segment_size); entries + first_segment_size > std::uint64_t{1} << segment; ++segment) {
    if (segment_starts_.at(segment) != nullptr) continue;
    segments_.at(segment) = LargeArray<std::uint32_t>(std::size_t{1} << segment);
    segment_starts_.at(segment) = segments_.at(segment).data();
  }

  std::size_t size = cells_.size();
  while (10 * entries > 7 * size) size *= 2;
  if (size == cells_.size()) return;
  LargeArray<Cell> larger(size);
  for (const Cell& cell : cells_) {
    if (cell.entry_plus_one == 0) continue;
    std::size_t place = home_of(cell.hash, size);
    while (larger[place].entry_plus_one != 0) place = place + 1 == size ? 0 : place + 1;
    larger[place] = cell;
  }
  cells_ = std::move(larger);
}

std::size_t Shard::find_or_add(std::span<const Lookup> lookups, std::uint32_t* entries, std::uint64_t* is_new) {
  reserve(entries_ + lookups.size());
  Cell* const cells = cells_.data();
  const std::size_t size = cells_.size();
  const auto prefetch = [&](std::size_t i) {
    if (i < lookups.size()) __builtin_prefetch(cells + home_of(lookups[i].hash, size));
  };
  for (std::size_t i = 0; i < prefetch_distance; ++i) prefetch(i);

  std::uint64_t count = entries_;
  for (std::size_t i = 0; i < lookups.size(); ++i) {
    prefetch(i + prefetch_distance);
    const auto [hash, more_hash, term] = lookups[i];
    std::size_t place = home_of(hash, size);
    while (cells[place].hash != hash || cells[place].more_hash != more_hash || cells[place].entry_plus_one == 0) {
      if (cells[place].entry_plus_one == 0) {
        cells[place] = {hash, more_hash, static_cast<std::uint32_t>(++count)};
        is_new[term / 64] |= std::uint64_t{1} << (term % 64);
        break;
      }
      place = place + 1 == size ? 0 : place + 1;
    }
    entries[term] = cells[place].entry_plus_one - 1;
  }
  return count - std::exchange(entries_, count);
}

}  // namespace lodgraph
