#include "query/evaluate/rows.hpp"

#include <algorithm>

#include <utility>
#include "runtime/file.hpp"
#include "runtime/hash.hpp"

namespace lodgraph::query {
namespace {

constexpr std::size_t no_row = SIZE_MAX;

std::vector<TermId> key_of(Row row, const std::vector<std::size_t>& columns) {
  std::vector<TermId> key(columns.size());
  std::ranges::transform(columns, key.begin(), [&](std::size_t column) { return row[column]; });
  return key;
}

}  // namespace

std::size_t RowSet::place_of(Row row) const {
  for (std::size_t place = hash64(bytes_of(row));; ++place) {
    place &= cells_.size() - 1;
    if (cells_[place] == 0 || std::ranges::equal(rows_[cells_[place] - 1], row)) return place;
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

const JoinTable::Index& JoinTable::index_by(const std::vector<std::size_t>& columns) {
  if (const auto known = indexes_.find(columns); known != indexes_.end()) return known->second;
  Index index{RowSet(columns.size()), {}, std::vector<std::size_t>(rows_.size()), {}};
  for (std::size_t row = rows_.size(); row-- > 0;) {
    const std::vector<TermId> key = key_of(rows_[row], columns);
    if (std::ranges::count(key, unbound) != 0) {
      index.with_gaps.push_back(row);
      continue;
    }
    const std::size_t number = index.keys.number_of(key);
    index.first.resize(index.keys.rows().size(), no_row);
    index.next[row] = std::exchange(index.first[number], row);
  }
  return indexes_.emplace(columns, std::move(index)).first->second;
}

bool JoinTable::for_each_compatible(Row wanted, OnRow visit) {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < wanted.size(); ++column) {
    if (wanted[column] != unbound) columns.push_back(column);
  }
  const Index& index = index_by(columns);
  const std::optional<std::size_t> key = index.keys.find(key_of(wanted, columns));
  for (std::size_t row = key ? index.first[*key] : no_row; row != no_row; row = index.next[row]) {
    if (!visit(rows_[row])) return false;
  }
  return std::ranges::all_of(index.with_gaps, [&](std::size_t row) {
    const auto differs = [&](std::size_t column) {
      return rows_[row][column] != unbound && rows_[row][column] != wanted[column];
    };
    return std::ranges::any_of(columns, differs) || visit(rows_[row]);
  });
}

}  // namespace lodgraph::query
