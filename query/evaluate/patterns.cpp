#include <algorithm>
#include <utility>

#include "query/evaluate/evaluator.hpp"
#include "query/evaluate/paths.hpp"

namespace lodgraph::query {
namespace {

bool is_node_of(const TripleSource& graph, TermId term) {
  const auto stop = [](const Triple& /*any*/) { return false; };
  return !graph.match({term, unbound, unbound}, stop) || !graph.match({unbound, unbound, term}, stop);
}

}  // namespace

Evaluator::Evaluator(const Query& query, const Graphs& graphs, Terms& terms)
    : query_(query),
      graphs_(graphs),
      terms_(terms),
      constant_values_(query.constants.size()),
      graph_(graphs.unnamed),
      row_(query.variables.size(), unbound) {
  for (const std::string& constant : query.constants) constants_.push_back(terms.kept(terms.id_of(constant)));
}

bool Evaluator::for_each_solution(const Group& group, Row start, OnRow visit) {
  std::ranges::copy(start, row_.begin());
  const bool goes_on = solve(group, [&] { return visit(row_); });
  std::ranges::fill(row_, unbound);
  return goes_on;
}

// What is bound already must agree.
bool Evaluator::bind(Slot slot, TermId term, Next next) {
  if (term_at(slot) != unbound || term == unbound) return (term != unbound && term_at(slot) != term) || next();
  row_[slot.index] = term;
  const bool goes_on = next();
  row_[slot.index] = unbound;
  return goes_on;
}

bool Evaluator::merge(std::span<const Variable> variables, Row values, Next next) {
  if (variables.empty()) return next();
  TermId& own = row_[variables.front()];
  const TermId before = own;
  if (before != unbound && values.front() != unbound && before != values.front()) return true;
  own = before == unbound ? values.front() : before;
  const bool goes_on = merge(variables.subspan(1), values.subspan(1), next);
  row_[variables.front()] = before;
  return goes_on;
}

std::vector<TermId> Evaluator::values_of(std::span<const Variable> variables) const {
  std::vector<TermId> values(variables.size());
  std::ranges::transform(variables, values.begin(), [&](Variable variable) { return row_[variable]; });
  return values;
}

// Null if there is none.
const TripleSource* Evaluator::graph_called(TermId name, bool is_window) {
  auto& by_name = by_name_[is_window ? 1 : 0];
  const auto& all = is_window ? graphs_.windows : graphs_.named;
  if (by_name.empty()) by_name.insert(all.begin(), all.end());
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

const std::vector<PlanStep>& Evaluator::plan_of(const Group& group) {
  Variables known = substituted_;
  for (const Variable variable : group.open) known[variable] = row_[variable] != unbound;
  auto& plans = plans_[{&group, graph_}];
  for (const auto& [variables, plan] : plans) {
    if (variables == known) return plan;
  }
  const auto graph_of = [this](const InGraph& pattern) {
    return pattern.name.is_variable ? nullptr : graph_called(term_at(pattern.name), pattern.is_window);
  };
  return plans.emplace_back(known, plan_group(group, known, *graph_, constants_, graph_of)).second;
}

// The values that it must not see are taken out of the row, and joined with its solutions afterwards.
bool Evaluator::solve(const Group& group, Next next) {
  if (group.closed.empty()) return run_steps(plan_of(group).data(), next);
  std::vector<Variable> hidden;
  for (const Variable variable : group.closed) {
    if (row_[variable] != unbound && !substituted_[variable]) hidden.push_back(variable);
  }
  const std::vector<TermId> values = values_of(hidden);
  for (const Variable variable : hidden) row_[variable] = unbound;
  const bool goes_on = run_steps(plan_of(group).data(), [&] { return merge(hidden, values, next); });
  for (std::size_t i = 0; i < hidden.size(); ++i) row_[hidden[i]] = values[i];
  return goes_on;
}

bool Evaluator::run_steps(const PlanStep* step, Next next) {
  for (const Expression* filter : step->filters) {
    if (test(*filter) != true) return true;
  }
  if (step->element == nullptr) return next();
  const auto later_steps = [&] { return run_steps(step + 1, next); };
  const Next rest = step[1].element == nullptr && step[1].filters.empty() ? next : Next(later_steps);
  return std::visit([&](const auto& pattern) { return solve(pattern, rest); }, step->element->pattern);
}

bool Evaluator::solve(const TriplePattern& triple, Next next) {
  const Triple pattern{term_at(triple.slots[0]), term_at(triple.slots[1]), term_at(triple.slots[2])};
  const auto set_variables = [&](const Triple& terms) {
    for (std::size_t place = 0; place < 3; ++place) {
      if (pattern[place] == unbound) row_[triple.slots[place].index] = terms[place];
    }
  };
  const bool goes_on = graph_->match(pattern, [&](const Triple& found) {
    set_variables(found);
    // A variable may occur twice.
    return term_at(triple.slots[0]) != found[0] || term_at(triple.slots[1]) != found[1] || next();
  });
  set_variables(pattern);
  return goes_on;
}

bool Evaluator::solve(const PathPattern& path, Next next) {
  const PathWalker walker(*graph_, constants_);
  const TermId subject = term_at(path.subject);
  const TermId object = term_at(path.object);
  if (subject == unbound && object == unbound) {
    return walker.for_each_pair(path.path, [&](TermId start, TermId end) {
      return bind(path.subject, start, [&] { return bind(path.object, end, next); });
    });
  }
  const bool is_forward = subject != unbound;
  // Between two variables, a path of no steps joins only what is in the graph.
  const auto is_free = [&](Slot slot) { return slot.is_variable && !substituted_[slot.index]; };
  if (is_free(path.subject) && is_free(path.object) && !is_node_of(*graph_, is_forward ? subject : object))
    return true;
  bool goes_on = true;
  const bool ends_at_once = is_forward && object != unbound && path.path.form >= Path::Form::zero_or_one;
  walker.walk(path.path, is_forward ? subject : object, is_forward, [&](TermId other) {
    goes_on = bind(is_forward ? path.object : path.subject, other, next);
    return goes_on && !(ends_at_once && other == object);
  });
  return goes_on;
}

bool Evaluator::solve(const Union& choice, Next next) {
  return std::ranges::all_of(choice.groups, [&](const Group& group) { return solve(group, next); });
}

bool Evaluator::solve(const InGraph& in_graph, Next next) {
  const TripleSource* const outer = graph_;
  const auto within = [this](const TripleSource* graph, Next work) {
    const TripleSource* const before = std::exchange(graph_, graph);
    const bool goes_on = work();
    graph_ = before;
    return goes_on;
  };
  const auto solve_in = [&](const TripleSource* graph) {
    return within(graph, [&] { return solve(*in_graph.group, [&] { return within(outer, next); }); });
  };
  if (const TermId name = term_at(in_graph.name); name != unbound) {
    const TripleSource* const graph = graph_called(name, in_graph.is_window);
    return graph == nullptr || solve_in(graph);
  }
  return std::ranges::all_of(in_graph.is_window ? graphs_.windows : graphs_.named, [&](const auto& named) {
    return bind(in_graph.name, named.first, [&] { return solve_in(named.second); });
  });
}

// `fill` sees none of the row but `visible`, which stand for their values.
Rows Evaluator::rows_alone(std::size_t width, const Variables& visible, FunctionRef<void(Rows&)> fill) {
  std::vector<TermId> row = std::exchange(row_, std::vector(row_.size(), unbound));
  for (const Variable variable : listed(visible)) row_[variable] = row[variable];
  const Variables substituted = std::exchange(substituted_, visible);
  Rows rows(width);
  fill(rows);
  row_ = std::move(row);
  substituted_ = substituted;
  return rows;
}

// It is filled once for each graph.
JoinTable& Evaluator::table_of(const void* pattern, std::size_t width, FunctionRef<void(Rows&)> fill) {
  if (const auto known = tables_.find({pattern, graph_}); known != tables_.end()) return known->second;
  return tables_.emplace(PatternInGraph(pattern, graph_), rows_alone(width, {}, fill)).first->second;
}

bool Evaluator::join(JoinTable& table, std::span<const Variable> variables, Next next) {
  return table.for_each_compatible(values_of(variables),
                                   [&](Row found) { return merge(variables, found, next); });
}

bool Evaluator::solve(const Values& values, Next next) {
  const auto fill = [&](Rows& rows) {
    std::vector<TermId> ids(values.variables.size());
    for (const auto& row : values.rows) {
      std::ranges::transform(row, ids.begin(),
                             [&](const std::optional<Slot>& cell) { return cell ? term_at(*cell) : unbound; });
      rows.add(ids);
    }
  };
  return join(table_of(&values, values.variables.size(), fill), values.variables, next);
}

bool Evaluator::solve(const Subquery& subquery, Next next) {
  const auto fill = [&](Rows& rows) {
    select(*subquery.select, [&](Row row) { return rows.add(terms_.kept(row)), true; });
  };
  for (const Variable variable : subquery.select->projection) graph_->expect(row_[variable]);
  return join(table_of(&subquery, subquery.select->projection.size(), fill), subquery.select->projection, next);
}

bool Evaluator::solve(const Optional& optional, Next next) {
  bool has_match = false;
  const auto if_matching = [&] { return !all_hold(optional.conditions) || (has_match = true, next()); };
  return solve(*optional.group, if_matching) && (has_match || next());
}

bool Evaluator::solve(const Minus& minus, Next next) {
  const std::vector<Variable> variables = listed(minus.group->scope.possible);
  const std::vector<TermId> own = values_of(variables);
  if (std::ranges::count(own, unbound) == std::ssize(own)) return next();
  for (const TermId term : own) graph_->expect(term);
  const auto fill = [&](Rows& rows) {
    solve(*minus.group, [&] { return rows.add(terms_.kept(values_of(variables))), true; });
  };
  // Within EXISTS, its filters may use values from outside, and then it has other rows each time.
  const Variables from_outside = substituted_ & minus.group->scope.mentioned & ~minus.group->scope.possible;
  std::optional<JoinTable> for_once;
  JoinTable& table = from_outside.any() ? for_once.emplace(rows_alone(variables.size(), from_outside, fill))
                                        : table_of(&minus, variables.size(), fill);
  const bool stays = table.for_each_compatible(own, [&](Row other) {
    return std::ranges::equal(own, other, [](TermId a, TermId b) { return a == unbound || b == unbound; });
  });
  return !stays || next();
}

bool Evaluator::solve(const Bind& extension, Next next) {
  const Terms::Scope scope(terms_);
  return bind({extension.variable, true}, id_of(extension.expression), next);
}

}  // namespace lodgraph::query
