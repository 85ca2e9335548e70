#include "query/sparql/algebra.hpp"

#include <algorithm>

namespace lodgraph::query {
namespace {

Scope binding(std::initializer_list<Slot> slots) {
  Variables all;
  for (const Slot slot : slots) {
    if (slot.is_variable) all.set(slot.index);
  }
  return {all, all, all};
}

Scope joined(const Scope& a, const Scope& b) {
  return {a.certain | b.certain, a.possible | b.possible, a.mentioned | b.mentioned};
}

Scope scope_of(const TriplePattern& triple) {
  return binding({triple.slots[0], triple.slots[1], triple.slots[2]});
}
Scope scope_of(const PathPattern& path) { return binding({path.subject, path.object}); }
Scope scope_of(const InGraph& graph) { return joined(binding({graph.name}), graph.group->scope); }
Scope scope_of(const Minus& minus) { return {{}, {}, minus.group->scope.mentioned}; }

Scope scope_of(const Union& choice) {
  Scope scope = choice.groups.front().scope;
  for (const Group& group : choice.groups)
    scope = {scope.certain & group.scope.certain, scope.possible | group.scope.possible,
             scope.mentioned | group.scope.mentioned};
  return scope;
}

Scope scope_of(const Values& values) {
  Scope scope;
  for (std::size_t column = 0; column < values.variables.size(); ++column) {
    const bool is_full =
        std::ranges::all_of(values.rows, [&](const auto& row) { return row[column].has_value(); });
    scope.certain.set(values.variables[column], is_full);
    scope.mentioned = scope.possible.set(values.variables[column]);
  }
  return scope;
}

// What a grouping query projects of its pattern is a key, and so as certain as it is there.
Scope scope_of(const Subquery& subquery) {
  Variables projected;
  for (const Variable variable : subquery.select->projection) projected.set(variable);
  return {projected & subquery.select->where.scope.certain, projected, projected};
}

Scope scope_of(const Optional& optional) {
  Scope scope{{}, optional.group->scope.possible, optional.group->scope.mentioned};
  for (const Expression& condition : optional.conditions) scope.mentioned |= variables_of(condition);
  return scope;
}

Scope scope_of(const Bind& bind) {
  const Variables own = Variables().set(bind.variable);
  return {{}, own, own | variables_of(bind.expression)};
}

}  // namespace

Variables variables_of(const Expression& expression) {
  Variables all =
      expression.pattern ? expression.pattern->scope.mentioned : binding({expression.slot}).mentioned;
  for (const Expression& argument : expression.arguments) all |= variables_of(argument);
  return all;
}

Variables variables_outside_exists(const Expression& expression) {
  Variables all = binding({expression.slot}).mentioned;
  for (const Expression& argument : expression.arguments) all |= variables_outside_exists(argument);
  return all;
}

std::vector<Variable> listed(const Variables& variables) {
  std::vector<Variable> list;
  for (Variable variable = 0, count = static_cast<Variable>(variables.count()); list.size() < count;
       ++variable) {
    if (variables[variable]) list.push_back(variable);
  }
  return list;
}

std::vector<Variable> Query::named(const Variables& among) const {
  std::vector<Variable> list = listed(among);
  std::erase_if(list, [this](Variable variable) { return !is_named(variable); });
  return list;
}

std::vector<Variable> variables_of_groups(const Select& select) {
  std::vector<Variable> list;
  list.reserve(select.keys.size() + select.aggregates.size());
  for (const Bind& key : select.keys) list.push_back(key.variable);
  for (const Aggregate& aggregate : select.aggregates) list.push_back(aggregate.result);
  return list;
}

void add_element(Group& group, Element element) {
  element.scope = std::visit([](const auto& pattern) { return scope_of(pattern); }, element.pattern);
  group.scope = joined(group.scope, element.scope);
  group.elements.push_back(std::move(element));
}

// A value from outside only narrows a group down if the variable is certainly bound before anything looks
// whether it is. Otherwise it would change what an OPTIONAL, a BIND or a FILTER makes of the group's own
// solutions.
void settle(Group& group) {
  Variables certain;
  Variables closed;
  for (const Element& element : group.elements) {
    if (!element.is_joined()) closed |= element.scope.mentioned & ~certain;
    certain |= element.scope.certain;
  }
  for (const Expression& filter : group.filters) {
    closed |= variables_of(filter) & ~certain;
    group.scope.mentioned |= variables_of(filter);
  }
  group.open = listed(group.scope.mentioned & ~closed);
  group.closed = listed(closed);
}

}  // namespace lodgraph::query
