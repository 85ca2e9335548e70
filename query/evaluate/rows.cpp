#include "query/evaluate/rows.hpp"

#include <algorithm>
#include <utility>

#include "runtime/hash.hpp"

namespace lodgraph::query {
namespace {

constexpr std::size_t no_row = SIZE_MAX;

}  // namespace

std::size_t RowSet::place_of(Row row) const {
  std::uint64_t hash = 0;
  for (const TermId term : row) hash = mixed(term, hash);
  for (std::size_t place = hash;; ++place) {
    place &= cells_.size() - 1;
    if (cells_[place] == 0 ||
        std::ranges::equal(rows_[cells_[place] - 1], row, [](TermId a, TermId b) { return a == b; }))
      return place;
  }
}

std::optional<std::size_t> RowSet::find(Row row) const {
  const std::size_t cell = cells_[place_of(row)];
  return cell == 0 ? std::nullopt : std::optional(cell - 1);
}

std::size_t RowSet::number_of(Row row) {
  if (2 * rows_.size() == cells_.size()) {
    cells_.assign(2 * cells_.size(), 0);
    for (std::size_t known = 0; known < rows_.size(); ++known) cells_[place_of(rows_[known])] = known + 1;
  }
  std::size_t& cell = cells_[place_of(row)];
  if (cell == 0) {
    rows_.add(row);
    cell = rows_.size();
  }
  return cell - 1;
}

Row JoinTable::key_of(Row row, const std::vector<std::size_t>& columns) {
  key_.clear();
  for (const std::size_t column : columns) key_.push_back(row[column]);
  return key_;
}

// By the columns in which `wanted` is bound.
const JoinTable::Index& JoinTable::index_for(Row wanted) {
  columns_.clear();
  for (std::size_t column = 0; column < wanted.size(); ++column) {
    if (wanted[column] != unbound) columns_.push_back(column);
  }
  if (const auto known = std::ranges::find(indexes_, columns_, &Index::columns); known != indexes_.end())
    return *known;
  Index& index = indexes_.emplace_back(Index{columns_,
                                             RowSet(columns_.size(), rows_.size()),
                                             std::vector(rows_.size(), no_row),
                                             std::vector<std::size_t>(rows_.size()),
                                             {}});
  for (std::size_t row = rows_.size(); row-- > 0;) {
    const Row key = key_of(rows_[row], columns_);
    if (std::ranges::contains(key, unbound)) {
      index.with_gaps.push_back(row);
    } else {
      index.next[row] = std::exchange(index.first[index.keys.number_of(key)], row);
    }
  }
  return index;
}

bool JoinTable::for_each_compatible(Row wanted, OnRow visit) {
  if (std::ranges::count(wanted, unbound) == std::ssize(wanted)) {
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      if (!visit(rows_[row])) return false;
    }
    return true;
  }
  const Index& index = index_for(wanted);
  const std::optional<std::size_t> key = index.keys.find(key_of(wanted, index.columns));
  for (std::size_t row = key ? index.first[*key] : no_row; row != no_row; row = index.next[row]) {
    if (!visit(rows_[row])) return false;
  }
  return std::ranges::all_of(index.with_gaps, [&](std::size_t row) {
    const auto differs = [&](std::size_t column) {
      return rows_[row][column] != unbound && rows_[row][column] != wanted[column];
    };
    return std::ranges::any_of(index.columns, differs) || visit(rows_[row]);
  });
}

}  // namespace lodgraph::query
