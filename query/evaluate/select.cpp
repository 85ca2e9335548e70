#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "graph/term.hpp"
#include "query/evaluate/accumulator.hpp"
#include "query/evaluate/evaluator.hpp"

namespace lodgraph::query {
namespace {

// For each of the terms, its place in the order of ORDER BY. Equal values share one.
std::vector<std::size_t> ranks_of(const Rows& ids, const Terms& terms) {
  std::vector<Datum> values;
  for (std::size_t i = 0; i < ids.size(); ++i)
    values.push_back(ids[i].front() == unbound ? Datum() : Datum::of_term(terms[ids[i].front()]));
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  parallel_sort(std::span(order),
                [&](std::size_t a, std::size_t b) { return rank_order(values[a], values[b]) < 0; });
  std::vector<std::size_t> ranks(values.size());
  for (std::size_t place = 1; place < order.size(); ++place)
    ranks[order[place]] =
        rank_order(values[order[place - 1]], values[order[place]]) == 0 ? ranks[order[place - 1]] : place;
  return ranks;
}

}  // namespace

bool Evaluator::solve_grouped(const Select& select, Next next) {
  const std::size_t width = select.aggregates.size();
  const std::vector<Variable> in_scope = listed(select.where.scope.possible);
  RowSet groups(select.keys.size());
  RowSet solutions(in_scope.size());  // for COUNT(DISTINCT *)
  RowSet seen(2);                     // for DISTINCT: an accumulator and a value
  std::vector<Accumulator> accumulators(width);
  std::vector<TermId> key(select.keys.size());
  if (key.empty()) groups.insert(key);
  solve(select.where, [&] {
    std::ranges::transform(select.keys, key.begin(), [&](const Bind& part) { return id_of(part.expression); });
    std::size_t place = groups.number_of(key) * width;
    accumulators.resize(groups.rows().size() * width);
    for (const Aggregate& aggregate : select.aggregates) {
      const TermId term = aggregate.argument      ? id_of(*aggregate.argument)
                          : aggregate.is_distinct ? solutions.number_of(values_of(in_scope))
                                                  : 0;
      if (!aggregate.is_distinct || seen.insert(std::array<TermId, 2>{place, term}))
        accumulators[place].add(aggregate, term, terms_);
      ++place;
    }
    return true;
  });

  std::vector<Variable> variables;
  for (const Bind& part : select.keys) variables.push_back(part.variable);
  for (const Aggregate& aggregate : select.aggregates) variables.push_back(aggregate.result);
  for (std::size_t group = 0; group < groups.rows().size(); ++group) {
    key.assign(groups.rows()[group].begin(), groups.rows()[group].end());
    for (std::size_t i = 0; i < width; ++i)
      key.push_back(accumulators[group * width + i].result(select.aggregates[i], terms_));
    if (!merge(variables, key, next)) return false;
  }
  return true;
}

bool Evaluator::solve_extended(const Select& select, Next next) {
  const PlanStep* const extensions = plan_of(select.extensions).data();
  const auto extend = [&] { return !all_hold(select.having) || run_steps(extensions, next); };
  return select.is_grouped ? solve_grouped(select, extend) : solve(select.where, extend);
}

// Each distinct key is parsed and compared once, and the rows are then sorted by numbers.
bool Evaluator::in_order(const Select& select, OnRow visit) {
  const std::size_t width = select.order.size();
  Rows rows(select.projection.size());
  RowSet distinct_keys(1);
  std::vector<std::size_t> keys;
  solve_extended(select, [&] {
    rows.add(values_of(select.projection));
    for (const OrderKey& key : select.order)
      keys.push_back(distinct_keys.number_of(std::array{id_of(key.expression)}));
    return true;
  });
  const std::vector<std::size_t> ranks = ranks_of(distinct_keys.rows(), terms_);
  for (std::size_t i = 0; i < keys.size(); ++i)
    keys[i] = select.order[i % width].is_descending ? ~ranks[keys[i]] : ranks[keys[i]];
  std::vector<std::size_t> order(rows.size());
  std::iota(order.begin(), order.end(), 0);
  parallel_sort(std::span(order), [&, first = keys.data()](std::size_t a, std::size_t b) {
    const auto by_keys = std::lexicographical_compare_three_way(first + a * width, first + (a + 1) * width,
                                                                first + b * width, first + (b + 1) * width);
    return by_keys != 0 ? by_keys < 0 : a < b;
  });
  return std::ranges::all_of(order, [&](std::size_t row) { return visit(rows[row]); });
}

bool Evaluator::select(const Select& select, OnRow visit) {
  if (select.limit == 0) return true;
  RowSet seen(select.projection.size());
  std::uint64_t count = 0;
  bool goes_on = true;
  const auto slice = [&](Row row) {
    if ((select.is_distinct && !seen.insert(row)) || ++count <= select.offset) return true;
    goes_on = visit(row);
    return goes_on && count - select.offset < select.limit;
  };
  std::vector<TermId> projected(select.projection.size());
  const auto project = [&] {
    std::ranges::transform(select.projection, projected.begin(),
                           [&](Variable variable) { return row_[variable]; });
    return slice(projected);
  };
  select.order.empty() ? solve_extended(select, project) : in_order(select, slice);
  return goes_on;
}

bool Evaluator::for_each_triple(OnTriple visit) {
  const std::vector<Variable>& projection = query_.select.projection;
  RowSet made(3);
  std::uint64_t solution = 0;
  return for_each_row([&](Row row) {
    ++solution;
    const auto filled = [&](Slot slot) {
      if (!slot.is_variable) return constants_[slot.index];
      if (!query_.variables[slot.index].starts_with('?'))
        return terms_.id_of(fmt::format("_:f0.new{}.{}", solution, slot.index));
      const auto place = std::ranges::find(projection, slot.index);
      return place == projection.end() ? unbound : row[place - projection.begin()];
    };
    return std::ranges::all_of(query_.construction, [&](const TriplePattern& pattern) {
      const Triple triple{filled(pattern.slots[0]), filled(pattern.slots[1]), filled(pattern.slots[2])};
      const bool is_rdf = std::ranges::count(triple, unbound) == 0 && !is_literal(terms_[triple[0]]) &&
                          is_iri(terms_[triple[1]]);
      return !is_rdf || !made.insert(triple) || visit(triple);
    });
  });
}

}  // namespace lodgraph::query
