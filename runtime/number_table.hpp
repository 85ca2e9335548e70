#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "runtime/huge_vector.hpp"
#include "runtime/prefetch.hpp"

namespace lodgraph {

// A hash table of numbers whose keys are stored elsewhere, with eight bytes a cell. It probes linearly, and
// erases without leaving a mark, so endless changes do not slow it.
class NumberTable {
 public:
  using Number = std::uint32_t;
  static constexpr Number none = UINT32_MAX;

  struct Cell {
    Number number = none;
    std::uint32_t hash = 0;
  };

  [[nodiscard]] std::size_t size() const { return size_; }
  void prefetch(std::uint64_t hash) const { lodgraph::prefetch(&cells_[hash & mask_]); }

  // The cell of the number that has the key, or else the empty one where it belongs. A change invalidates it.
  Cell& find(std::uint64_t hash, auto has_key) {
    for (std::size_t place = hash & mask_;; place = (place + 1) & mask_) {
      Cell& cell = cells_[place];
      if (cell.number == none) cell.hash = static_cast<std::uint32_t>(hash);
      if (cell.number == none || (cell.hash == static_cast<std::uint32_t>(hash) && has_key(cell.number)))
        return cell;
    }
  }

  // Of an empty cell that `find` gave.
  void fill(Cell& cell, Number number) {
    cell.number = number;
    if (2 * ++size_ > cells_.size()) grow();
  }

  // It keeps its cells.
  void clear() {
    std::ranges::fill(cells_, Cell());
    size_ = 0;
  }

  void erase(Cell& cell) {
    std::size_t gap = &cell - cells_.data();
    for (std::size_t place = (gap + 1) & mask_; cells_[place].number != none; place = (place + 1) & mask_) {
      const bool may_move_up = ((place - cells_[place].hash) & mask_) >= ((place - gap) & mask_);
      if (may_move_up) cells_[std::exchange(gap, place)] = cells_[place];
    }
    cells_[gap] = {};
    --size_;
  }

 private:
  [[gnu::noinline]] void grow() {
    const HugeVector<Cell> old = std::exchange(cells_, HugeVector<Cell>(2 * cells_.size()));
    mask_ = cells_.size() - 1;
    for (const Cell& cell : old) {
      if (cell.number != none) find(cell.hash, [](Number /*other*/) { return false; }) = cell;
    }
  }

  HugeVector<Cell> cells_ = HugeVector<Cell>(8);
  std::size_t mask_ = 7;
  std::size_t size_ = 0;
};

}  // namespace lodgraph
