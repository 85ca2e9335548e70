#include <fmt/core.h>

#include <algorithm>

#include "graph/term.hpp"
#include "query/evaluate/accumulator.hpp"
#include "query/evaluate/evaluator.hpp"
#include "query/evaluate/ordered_rows.hpp"

namespace lodgraph::query {

// Later keys and the aggregates see the name that a key was given, unless the pattern has bound that.
bool Evaluator::with_keys(std::span<const Bind> keys, std::span<TermId> values, Next next) {
  if (keys.empty()) return next();
  values.front() = id_of(keys.front().expression);
  const auto rest = [&] { return with_keys(keys.subspan(1), values.subspan(1), next); };
  const Variable name = keys.front().variable;
  return row_[name] != unbound ? rest() : bind({name, true}, values.front(), rest);
}

TermId Evaluator::id_of_count(std::uint64_t count) {
  if (const auto known = counts_.find(count); known != counts_.end()) return known->second;
  return counts_[count] =
             terms_.kept(terms_.id_of(Datum::of(Number::whole(static_cast<std::int64_t>(count))).term()));
}

// All triples, or those of one predicate, counted by one of their terms. Nothing if the query or the graph is
// of another kind.
std::optional<bool> Evaluator::solve_counted(const Select& select, Next next) {
  const Group& where = select.where;
  if (where.elements.size() != 1 || !where.filters.empty() || select.keys.size() != 1) return std::nullopt;
  const auto* const pattern = std::get_if<TriplePattern>(&where.elements.front().pattern);
  if (pattern == nullptr || where.scope.certain.count() != (pattern->slots[1].is_variable ? 3 : 2))
    return std::nullopt;
  const auto is_in_pattern = [&](const Expression& value) {
    return value.slot.is_variable && where.scope.certain[value.slot.index];
  };
  const auto counts_all = [&](const Aggregate& one) {
    return one.form == Aggregate::Form::count && !one.is_distinct &&
           (!one.argument || is_in_pattern(*one.argument));
  };
  const Bind& key = select.keys.front();
  if (!is_in_pattern(key.expression) || !std::ranges::all_of(select.aggregates, counts_all))
    return std::nullopt;

  const std::vector<Variable> variables = variables_of_groups(select);
  std::vector<TermId> values(variables.size());
  const std::size_t place =
      std::ranges::find_if(
          pattern->slots,
          [&](Slot slot) { return slot.is_variable && slot.index == key.expression.slot.index; }) -
      pattern->slots.begin();
  return graph_->for_each_count(term_at(pattern->slots[1]), place, [&](TermId term, std::uint64_t count) {
    std::ranges::fill(values, id_of_count(count));
    values.front() = term;
    return merge(variables, values, next);
  });
}

bool Evaluator::solve_grouped(const Select& select, Next next) {
  const std::size_t width = select.aggregates.size();
  const std::vector<Variable> in_scope = query_.named(select.where.scope.possible);
  RowSet groups(select.keys.size());
  RowSet solutions(in_scope.size());  // for COUNT(DISTINCT *)
  RowSet seen(2);                     // for DISTINCT: an accumulator and a value
  std::vector<Accumulator> accumulators(width);
  std::vector<TermId> key(select.keys.size());
  if (key.empty()) groups.insert(key);
  const auto accumulate = [&] {
    std::size_t place = groups.number_of(terms_.kept(key)) * width;
    accumulators.resize(groups.rows().size() * width);
    for (const Aggregate& aggregate : select.aggregates) {
      const TermId term = aggregate.argument      ? id_of(*aggregate.argument)
                          : aggregate.is_distinct ? solutions.number_of(terms_.kept(values_of(in_scope)))
                                                  : 0;
      if (aggregate.is_distinct && aggregate.argument) terms_.kept(term);
      if (!aggregate.is_distinct || seen.insert(std::array<TermId, 2>{place, term}))
        accumulators[place].add(aggregate, term, terms_);
      ++place;
    }
    return true;
  };
  solve(select.where, [&] {
    const Terms::Scope scope(terms_);
    return with_keys(select.keys, key, accumulate);
  });

  const std::vector<Variable> variables = variables_of_groups(select);
  for (std::size_t group = 0; group < groups.rows().size(); ++group) {
    const Terms::Scope scope(terms_);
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
  if (!select.is_grouped) return solve(select.where, extend);
  const std::optional<bool> goes_on = solve_counted(select, extend);
  return goes_on ? *goes_on : solve_grouped(select, extend);
}

bool Evaluator::in_order(const Select& select, OnRow visit) {
  OrderedRows rows(select, terms_);
  solve_extended(select, [&] {
    std::vector<TermId> row = values_of(select.projection);
    row.reserve(row.size() + select.order.size());
    for (const OrderKey& key : select.order) row.push_back(id_of(key.expression));
    rows.add(terms_.kept(row));
    return true;
  });
  return rows.for_each(visit);
}

bool Evaluator::select(const Select& select, OnRow visit) {
  if (select.limit == 0) return true;
  RowSet seen(select.projection.size());
  std::uint64_t count = 0;
  bool goes_on = true;
  const auto slice = [&](Row row) {
    if ((select.is_distinct && !seen.insert(terms_.kept(row))) || ++count <= select.offset) return true;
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

bool Evaluator::for_each_triple(OnTriple visit, std::string_view scope) {
  const std::vector<Variable>& projection = query_.select.projection;
  RowSet made(3);
  std::uint64_t solution = 0;
  return for_each_row([&](Row row) {
    ++solution;
    const auto filled = [&](Slot slot) {
      if (!slot.is_variable) return constants_[slot.index];
      if (!query_.is_named(slot.index))
        return terms_.id_of(fmt::format("_:f0.new{}{}.{}", scope, solution, slot.index));
      const auto place = std::ranges::find(projection, slot.index);
      return place == projection.end() ? unbound : row[place - projection.begin()];
    };
    return std::ranges::all_of(query_.construction, [&](const TriplePattern& pattern) {
      const Triple triple{filled(pattern.slots[0]), filled(pattern.slots[1]), filled(pattern.slots[2])};
      const bool is_rdf = !std::ranges::contains(triple, unbound) && !is_literal(terms_[triple[0]]) &&
                          is_iri(terms_[triple[1]]);
      return !is_rdf || !made.insert(terms_.kept(triple)) || visit(triple);
    });
  });
}

}  // namespace lodgraph::query
