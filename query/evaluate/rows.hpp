// Rows of term ids.
#pragma once

#include <bit>
#include <list>
#include <optional>
#include <span>
#include <vector>

#include "query/triple_source.hpp"

namespace lodgraph::query {

using Row = std::span<const TermId>;
using OnRow = FunctionRef<bool(Row)>;

class Rows {
 public:
  explicit Rows(std::size_t width) : width_(width) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  Row operator[](std::size_t row) const { return {cells_.data() + row * width_, width_}; }
  void add(Row row) {
    for (const TermId term : row) cells_.push_back(term);  // NOLINT(performance-*): faster for so few
    ++size_;
  }

 private:
  std::size_t width_;
  std::size_t size_ = 0;
  std::vector<TermId> cells_;
};

// Numbers the distinct rows in the order in which they come.
class RowSet {
 public:
  explicit RowSet(std::size_t width, std::size_t expected_rows = 0)
      : rows_(width), cells_(std::bit_ceil(2 * expected_rows + 8)) {}

  [[nodiscard]] const Rows& rows() const { return rows_; }
  [[nodiscard]] std::optional<std::size_t> find(Row row) const;
  std::size_t number_of(Row row);
  // Whether it was new.
  bool insert(Row row) {
    const std::size_t before = rows_.size();
    return number_of(row) == before;
  }

 private:
  [[nodiscard]] std::size_t place_of(Row row) const;

  Rows rows_;
  std::vector<std::size_t> cells_;  // a hash table of the rows' numbers plus one
};

// Rows to be joined with, which get a hash index for each set of columns by which they are looked up.
class JoinTable {
 public:
  explicit JoinTable(Rows rows) : rows_(std::move(rows)) {}

  // Those that agree with `wanted` wherever both are bound.
  bool for_each_compatible(Row wanted, OnRow visit);

 private:
  struct Index {
    std::vector<std::size_t> columns;
    RowSet keys;
    std::vector<std::size_t> first;      // by key
    std::vector<std::size_t> next;       // by row, with the same key
    std::vector<std::size_t> with_gaps;  // the rows that lack a part of the key
  };
  const Index& index_for(Row wanted);
  // Until the next call.
  Row key_of(Row row, const std::vector<std::size_t>& columns);

  Rows rows_;
  std::list<Index> indexes_;
  std::vector<std::size_t> columns_;  // these two only save allocations
  std::vector<TermId> key_;
};

}  // namespace lodgraph::query
