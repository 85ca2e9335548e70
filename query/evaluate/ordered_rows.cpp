#include "query/evaluate/ordered_rows.hpp"

#include <algorithm>
#include <numeric>

#include "runtime/parallel.hpp"

namespace lodgraph::query {
namespace {

constexpr std::size_t least_rows_dropped = std::size_t{1} << 14;

// For each of the terms, its place in the order of ORDER BY. Equal values share one.
std::vector<std::size_t> ranks_of(const Rows& ids, const Terms& terms) {
  std::vector<Datum> values;
  values.reserve(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i)
    values.push_back(ids[i].front() == unbound ? Datum() : Datum::of_term(terms[ids[i].front()]));
  std::vector<std::size_t> order(values.size());
  std::ranges::iota(order, 0);
  parallel_sort(std::span(order),
                [&](std::size_t a, std::size_t b) { return rank_order(values[a], values[b]) < 0; });
  std::vector<std::size_t> ranks(values.size());
  for (std::size_t place = 1; place < order.size(); ++place)
    ranks[order[place]] =
        rank_order(values[order[place - 1]], values[order[place]]) == 0 ? ranks[order[place - 1]] : place;
  return ranks;
}

}  // namespace

OrderedRows::OrderedRows(const Select& select, const Terms& terms)
    : select_(select), terms_(terms), rows_(select.projection.size() + select.order.size()) {
  if (!select.is_distinct && select.limit < SIZE_MAX - select.offset) needed_ = select.offset + select.limit;
}

void OrderedRows::add(Row row) {
  rows_.add(row);
  if (rows_.size() / 2 < std::max(needed_, least_rows_dropped)) return;
  const std::vector<std::size_t> all = order();
  Rows first(row.size());
  for (const std::size_t place : std::span(all).first(needed_)) first.add(rows_[place]);
  rows_ = std::move(first);
}

bool OrderedRows::for_each(OnRow visit) const {
  return std::ranges::all_of(
      order(), [&](std::size_t row) { return visit(rows_[row].first(select_.projection.size())); });
}

// Each distinct key is parsed and compared once, and the rows are then sorted by numbers.
std::vector<std::size_t> OrderedRows::order() const {
  const std::size_t width = select_.order.size();
  RowSet distinct_keys(1);
  std::vector<std::size_t> keys(rows_.size() * width);
  for (std::size_t i = 0; i < keys.size(); ++i)
    keys[i] = distinct_keys.number_of(rows_[i / width].last(width).subspan(i % width, 1));
  const std::vector<std::size_t> ranks = ranks_of(distinct_keys.rows(), terms_);
  for (std::size_t i = 0; i < keys.size(); ++i)
    keys[i] = select_.order[i % width].is_descending ? ~ranks[keys[i]] : ranks[keys[i]];
  std::vector<std::size_t> places(rows_.size());
  std::ranges::iota(places, 0);
  parallel_sort(std::span(places), [&, first = keys.data()](std::size_t a, std::size_t b) {
    const auto by_keys = std::lexicographical_compare_three_way(first + a * width, first + (a + 1) * width,
                                                                first + b * width, first + (b + 1) * width);
    return by_keys != 0 ? by_keys < 0 : a < b;
  });
  return places;
}

}  // namespace lodgraph::query
