// A parsed query.
#pragma once

#include <array>
#include <bitset>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "query/values/functions.hpp"

namespace lodgraph::query {

constexpr std::size_t most_variables = 1024;
using Variable = std::uint32_t;
using Variables = std::bitset<most_variables>;

// A variable or a constant, by its place in the query's list of those.
struct Slot {
  std::uint32_t index = 0;
  bool is_variable = false;
};

struct Group;
struct Select;

struct Expression {
  enum class Form { slot, call, all, any, choice, coalesce, is_bound, is_in, exists };
  Form form = Form::slot;
  Slot slot{};
  const Function* function = nullptr;
  std::vector<Expression> arguments{};
  std::shared_ptr<const Group> pattern{};
};

struct Path {
  enum class Form { link, other_link, inverse, sequence, alternative, zero_or_one, zero_or_more, one_or_more };
  Form form = Form::link;
  std::vector<Slot> predicates{};  // that of a link, or those that an other link must not have
  std::vector<Path> parts{};
};

struct TriplePattern {
  std::array<Slot, 3> slots;
};
struct PathPattern {
  Slot subject;
  Path path;
  Slot object;
};
// Of one group, it is just a group in braces.
struct Union {
  std::vector<Group> groups;
};
struct InGraph {
  Slot name;
  std::shared_ptr<const Group> group;
  bool is_window = false;
};
struct Values {
  std::vector<Variable> variables;
  std::vector<std::vector<std::optional<Slot>>> rows;
};
struct Subquery {
  std::shared_ptr<const Select> select;
};
// Those above are joined, and so can change places. Those below cannot.
struct Optional {
  std::shared_ptr<const Group> group;
  std::vector<Expression> conditions;  // its filters, which also see what is to its left
};
struct Minus {
  std::shared_ptr<const Group> group;
};
struct Bind {
  Expression expression;
  Variable variable;
};

// What a pattern does with variables.
struct Scope {
  Variables certain;    // bound in all its solutions
  Variables possible;   // in some
  Variables mentioned;  // anywhere that can be affected from outside
};

struct Element {
  std::variant<TriplePattern, PathPattern, Union, InGraph, Values, Subquery, Optional, Minus, Bind> pattern;
  Scope scope{};

  [[nodiscard]] bool is_joined() const {
    return !std::holds_alternative<Optional>(pattern) && !std::holds_alternative<Minus>(pattern) &&
           !std::holds_alternative<Bind>(pattern);
  }
};

struct Group {
  std::vector<Element> elements;
  std::vector<Expression> filters;

  // Set by `settle`.
  Scope scope;
  std::vector<Variable> open;    // to whose values from outside it can be restricted beforehand
  std::vector<Variable> closed;  // the others that it mentions, whose values it must not see
};

struct Aggregate {
  enum class Form { count, sum, average, min, max, sample, concatenation };
  Form form = Form::count;
  bool is_distinct = false;
  std::optional<Expression> argument;  // nothing for COUNT(*)
  std::string separator = " ";
  Variable result = 0;  // which stands for it in the expressions
};

struct OrderKey {
  Expression expression;
  bool is_descending = false;
};

struct Select {
  Group where;
  bool is_grouped = false;
  std::vector<Bind> keys;
  std::vector<Aggregate> aggregates;
  std::vector<Expression> having;
  Group extensions;  // what is then joined and bound: the VALUES after a grouping, and the selected expressions
  std::vector<OrderKey> order;
  std::vector<Variable> projection;
  bool is_distinct = false;
  std::uint64_t offset = 0;
  std::uint64_t limit = UINT64_MAX;
};

// In the text of a shape: %name%.
struct Placeholder {
  Variable variable;
  std::size_t offset;
  std::size_t size;
  bool is_predicate;
};

struct Query {
  enum class Form { select, ask, construct };
  Form form = Form::select;
  Select select;
  std::vector<TriplePattern> construction;

  std::vector<std::string> variables;    // with their sign: ?a, _:b, %c%; empty for those that have no name
  std::vector<std::string> constants;    // terms
  std::set<std::uint32_t> nodes;         // the constants that are IRIs, and not only predicates
  std::vector<Slot> graph_names;         // of its GRAPH patterns
  std::vector<TriplePattern> reads;      // its triple patterns; a link within a path has variables for ends
  bool may_match_any_predicate = false;  // or else a triple matters only if it fits one of those
  std::vector<Placeholder> placeholders;
  std::map<std::string, std::string> prefixes;

  // Whether it is a part of solutions, which a blank node or a node within a path is not.
  [[nodiscard]] bool is_named(Variable variable) const { return variables[variable].starts_with('?'); }
  [[nodiscard]] std::vector<Variable> named(const Variables& among) const;
};

// Those of the keys, and then those of the aggregates.
std::vector<Variable> variables_of_groups(const Select& select);

Variables variables_of(const Expression& expression);
Variables variables_outside_exists(const Expression& expression);
std::vector<Variable> listed(const Variables& variables);

// Works out the scope of an element, whose own groups are settled already, and appends it.
void add_element(Group& group, Element element);
// After the last element or filter has been added.
void settle(Group& group);

}  // namespace lodgraph::query
