// Evaluates a query by nested loops over one row of bindings.
//
// Each pattern binds its variables, calls the rest of the query, and unbinds them. So a join is an index lookup
// for each solution, nothing is stored unless an operator must, and LIMIT stops everything. Each file of this
// folder has one part of the class.
#pragma once

#include <list>
#include <map>
#include <vector>

#include "query/evaluate/planner.hpp"
#include "query/evaluate/rows.hpp"
#include "query/terms.hpp"

namespace lodgraph::query {

struct Graphs {
  const TripleSource* unnamed = nullptr;
  std::vector<std::pair<TermId, const TripleSource*>> named{};
  decltype(named) windows{};
};

class Evaluator {
 public:
  Evaluator(const Query& query, const Graphs& graphs, Terms& terms);

  // select.cpp. Each row has the values of the query's projection.
  bool for_each_row(OnRow visit) { return select(query_.select, visit); }
  // Of CONSTRUCT, each once. The labels of its new blank nodes hold `scope`.
  bool for_each_triple(OnTriple visit, std::string_view scope = {});

  // patterns.cpp. The solutions of a group, joined with `start`. Rows have a value or `unbound` for each of the
  // query's variables.
  bool for_each_solution(const Group& group, Row start, OnRow visit);

 private:
  using Next = FunctionRef<bool()>;

  // patterns.cpp
  [[nodiscard]] TermId term_at(Slot slot) const {
    return slot.is_variable ? row_[slot.index] : constants_[slot.index];
  }
  bool bind(Slot slot, TermId term, Next next);
  bool merge(std::span<const Variable> variables, Row values, Next next);
  [[nodiscard]] std::vector<TermId> values_of(std::span<const Variable> variables) const;
  bool solve(const Group& group, Next next);
  bool run_steps(const PlanStep* step, Next next);
  const TripleSource* graph_called(TermId name, bool is_window);
  const std::vector<PlanStep>& plan_of(const Group& group);
  Rows rows_alone(std::size_t width, const Variables& visible, FunctionRef<void(Rows&)> fill);
  JoinTable& table_of(const void* pattern, std::size_t width, FunctionRef<void(Rows&)> fill);
  bool join(JoinTable& table, std::span<const Variable> variables, Next next);
  bool solve(const TriplePattern& triple, Next next);
  bool solve(const PathPattern& path, Next next);
  bool solve(const Union& choice, Next next);
  bool solve(const InGraph& in_graph, Next next);
  bool solve(const Values& values, Next next);
  bool solve(const Subquery& subquery, Next next);
  bool solve(const Optional& optional, Next next);
  bool solve(const Minus& minus, Next next);
  bool solve(const Bind& extension, Next next);

  // expressions.cpp
  Datum value_of(const Expression& expression);
  // `unbound` for an error.
  TermId id_of(const Expression& expression);
  std::optional<bool> test(const Expression& expression);
  bool all_hold(std::span<const Expression> conditions);
  std::optional<Number> plain_number(const Expression& expression);
  Datum call(const Expression& expression);
  std::optional<bool> compare_ids(const Expression& call);
  std::optional<bool> is_in(std::span<const Expression> arguments);
  bool exists(const Group& pattern);

  // select.cpp
  bool select(const Select& select, OnRow visit);
  bool solve_extended(const Select& select, Next next);
  bool in_order(const Select& select, OnRow visit);
  bool with_keys(std::span<const Bind> keys, std::span<TermId> values, Next next);
  std::optional<bool> solve_counted(const Select& select, Next next);
  TermId id_of_count(std::uint64_t count);
  bool solve_grouped(const Select& select, Next next);

  const Query& query_;
  const Graphs& graphs_;
  Terms& terms_;
  std::vector<TermId> constants_;
  std::vector<Datum> constant_values_;  // each on first need

  const TripleSource* graph_;
  std::vector<TermId> row_;
  Variables substituted_;  // within EXISTS, those that stand for their values
  std::vector<Datum> arguments_;
  HashMap<TermId, std::optional<Number>> numbers_;  // of some terms that operators have met
  HashMap<std::uint64_t, TermId> counts_;
  std::array<HashMap<TermId, const TripleSource*>, 2> by_name_;  // the graphs and the windows, on first need

  using PatternInGraph = std::pair<const void*, const TripleSource*>;
  std::map<PatternInGraph, std::list<std::pair<Variables, std::vector<PlanStep>>>> plans_;
  std::map<PatternInGraph, JoinTable> tables_;
};

}  // namespace lodgraph::query
