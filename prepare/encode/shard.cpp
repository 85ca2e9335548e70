#include "prepare/encode/shard.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/hash.hpp"
#include "runtime/prefetch.hpp"

namespace lodgraph {
namespace {

// Far enough ahead to hide a miss to main memory.
constexpr std::size_t prefetch_distance = 24;
constexpr std::size_t ids_per_page = 4096;
constexpr std::size_t pages_per_huge_block = 128;

// Rises with the hash, so a table is copied into a larger one from front to back.
std::size_t home_of(std::uint64_t hash, std::size_t cells) { return scaled_below(hash, cells); }

void prefetch_home(const auto* cells, std::size_t size, const Lookup& lookup) {
  const std::size_t home = home_of(lookup.hash, size);
  lodgraph::prefetch(cells + home);
  lodgraph::prefetch(cells + std::min(home + 2, size));  // a search often runs into the next cache line
}

}  // namespace

Shard::Shard(double phase) : cells_(static_cast<std::size_t>(1024 * std::exp2(phase))) {}

// Having the kernel clear a new table is most of the cost of growing, for which every other thread soon waits.
// So each batch before that touches one huge page of it.
void Shard::ready_next_table() {
  if (next_cells_.size() == 0) next_cells_ = LargeArray<Cell>(2 * cells_.size());
  if (cells_touched_ >= next_cells_.size()) return;
  next_cells_[cells_touched_] = {};
  cells_touched_ += huge_page_size / sizeof(Cell);
}

void Shard::reserve(std::uint64_t entries) {
  while (id_pages_.size() * ids_per_page < entries) {
    const std::size_t pages = std::clamp<std::size_t>(id_pages_.size(), 1, pages_per_huge_block);
    std::uint32_t* const ids = id_blocks_.emplace_back(pages * ids_per_page).data();
    for (std::size_t page = 0; page < pages; ++page) id_pages_.push_back(ids + page * ids_per_page);
  }

  std::size_t size = cells_.size();
  while (10 * entries > 7 * size) size *= 2;
  if (size == cells_.size()) return 3 * entries > 2 * size ? ready_next_table() : void();
  LargeArray<Cell> larger = std::exchange(next_cells_, {});
  if (larger.size() != size) larger = LargeArray<Cell>(size);
  cells_touched_ = 0;
  for (const Cell& cell : cells_) {
    if (cell.entry_plus_one == 0) continue;
    std::size_t place = home_of(cell.hash, size);
    while (larger[place].entry_plus_one != 0) place = place + 1 == size ? 0 : place + 1;
    larger[place] = cell;
  }
  cells_ = std::move(larger);
}

std::size_t Shard::find_or_add(std::span<const Lookup> lookups, std::uint32_t** places, std::uint64_t* is_new) {
  reserve(entries_ + lookups.size());
  std::uint32_t* const* const id_pages = id_pages_.data();
  Cell* const cells = cells_.data();
  const std::size_t size = cells_.size();
  for (const Lookup& first : lookups.first(std::min(prefetch_distance, lookups.size())))
    prefetch_home(cells, size, first);

  std::uint64_t count = entries_;
  for (std::size_t i = 0; i < lookups.size(); ++i) {
    if (i + prefetch_distance < lookups.size()) prefetch_home(cells, size, lookups[i + prefetch_distance]);
    const auto [hash, more_hash, term] = lookups[i];
    std::size_t place = home_of(hash, size);
    while (cells[place].hash != hash || cells[place].more_hash != more_hash ||
           cells[place].entry_plus_one == 0) {
      if (cells[place].entry_plus_one == 0) {
        cells[place] = {hash, more_hash, static_cast<std::uint32_t>(++count)};
        is_new[term / 64] |= std::uint64_t{1} << (term % 64);
        break;
      }
      place = place + 1 == size ? 0 : place + 1;
    }
    const std::uint32_t entry = cells[place].entry_plus_one - 1;
    places[term] = id_pages[entry / ids_per_page] + entry % ids_per_page;
    lodgraph::prefetch(places[term]);
  }
  return count - std::exchange(entries_, count);
}

// They lie from the home of the range's first hash up to the first free cell after that of its last.
std::vector<Lookup> Shard::entries_of(std::size_t part, std::size_t parts) const {
  const std::size_t size = cells_.size();
  const std::size_t first = part * size / parts;
  const std::size_t last = (part + 1) * size / parts;
  std::vector<Lookup> entries;
  entries.reserve(last - first);
  for (std::size_t place = first; place < first + size; ++place) {
    const Cell& cell = cells_[place < size ? place : place - size];
    if (cell.entry_plus_one == 0 && place >= last) break;
    if (cell.entry_plus_one != 0 && home_of(cell.hash, parts) == part)
      entries.push_back({cell.hash, cell.more_hash, cell.entry_plus_one - 1});
  }
  for (Lookup& entry : entries) entry.term = id_pages_[entry.term / ids_per_page][entry.term % ids_per_page];
  return entries;
}

}  // namespace lodgraph
