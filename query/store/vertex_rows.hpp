#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>

#include "runtime/huge_vector.hpp"

namespace lodgraph::query {

// A few numbers for each vertex, side by side, so that one read from memory brings all of them.
class VertexRows {
 public:
  using Cell = std::uint32_t;
  static constexpr Cell blank = UINT32_MAX;
  // Together they bound its size.
  static constexpr std::size_t most_columns = 16;
  static constexpr std::uint64_t most_rows = std::uint64_t{1} << 24;

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  // Returns its index.
  std::size_t add_column() {
    if (columns_ == width_) widen(std::bit_ceil(columns_ + 1));
    return columns_++;
  }

  // Empty if the vertex has none yet.
  [[nodiscard]] std::span<const Cell> row(std::uint64_t vertex) const {
    return vertex < rows_ ? std::span(&cells_[vertex * width_], columns_) : std::span<const Cell>();
  }
  Cell& at(std::uint64_t vertex, std::size_t column) {
    if (vertex >= rows_) lengthen(vertex + 1 + vertex / 16);
    return cells_[vertex * width_ + column];
  }

 private:
  [[gnu::noinline]] void lengthen(std::size_t rows) {
    cells_.resize(rows * width_, blank);
    rows_ = rows;
  }

  void widen(std::size_t width) {
    HugeVector<Cell> cells(rows_ * width, blank);
    for (std::size_t vertex = 0; vertex < rows_; ++vertex)
      std::ranges::copy(row(vertex), &cells[vertex * width]);
    cells_ = std::move(cells);
    width_ = width;
  }

  HugeVector<Cell> cells_;
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::size_t width_ = 0;
};

}  // namespace lodgraph::query
