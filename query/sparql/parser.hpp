// A recursive descent over SPARQL's grammar, after whose rules the functions are named. Each file of this
// folder has one part of it.
#pragma once

#include "query/sparql/tokens.hpp"
#include "query/stream/stream_query.hpp"

namespace lodgraph::query {

class Parser {
 public:
  explicit Parser(const QueryText& source)
      : tokens_(source.text, source.name), base_(source.base), is_shape_(source.is_shape) {}

  // parse_query.cpp
  Query query_unit();
  // parse_patterns.cpp
  ParsedPath path_unit(Prefixes prefixes);
  // parse_stream.cpp
  StreamQuery stream_unit();

 private:
  // Bounds the depth of the recursion, here and in the evaluator.
  class Nesting {
   public:
    explicit Nesting(Parser& parser) : parser_(parser), depth_before_(parser.depth_) { deepen(); }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { parser_.depth_ = depth_before_; }
    void deepen() const;

   private:
    Parser& parser_;
    std::size_t depth_before_;
  };

  struct Selected {
    Variable variable;
    std::optional<Expression> expression;
    std::size_t offset;
  };

  void prologue();
  Select select_query();
  void construct_query();
  Selected selected();
  void where_and_modifiers(Select& select);
  void group_clause(Select& select);
  void order_clause(Select& select);
  void limit_offset_clauses(Select& select);
  void project(Select& select, std::vector<Selected> selection) const;

  // parse_patterns.cpp
  Group group_graph_pattern();
  bool graph_pattern_not_triples(Group& group);
  Values data_block();
  void add(Group& group, Element element);
  void triples_same_subject(Group& group);
  [[nodiscard]] bool is_at_verb() const;
  void property_list(Group& group, Slot subject);
  void add_path(Group& group, Slot subject, const Path& path, Slot object);
  Slot graph_node(Group& group);
  Slot collection(Group& group);
  Path path();
  Path path_element();
  Path path_negated_property_set();
  Slot predicate_iri();

  // parse_expressions.cpp
  Expression expression();
  Expression logical(bool is_or);
  Expression relational();
  Expression additive();
  Expression multiplicative(Expression first);
  Expression unary();
  Expression primary();
  Expression constraint();
  [[nodiscard]] bool is_at_constraint() const;
  Expression built_in_call();
  Expression aggregate(Aggregate::Form form);
  std::vector<Expression> expression_list();

  // parse_stream.cpp
  void register_clause(StreamQuery& stream);
  bool stream_operator();
  void window_clauses(StreamQuery& stream);
  Time duration();
  InGraph window_graph_pattern(StreamQuery& stream);

  // parse_axioms.cpp
  bool axiom(Axioms& axioms);
  void skip_arguments(std::size_t open);
  bool property_axiom(std::string_view name, Axioms& axioms);
  bool class_axiom(std::string_view name, Axioms& axioms);
  PropertyExpression property_expression();
  std::string named_class();

  // parse_terms.cpp
  Slot variable_called(const std::string& name);
  Slot fresh_variable();
  Slot constant(const std::string& term);
  Variable variable();
  [[nodiscard]] bool is_at_variable() const;
  Slot var_or_term(bool is_predicate = false);
  [[nodiscard]] bool is_at_iri() const;
  std::string iri();
  std::string literal();

  Tokens tokens_;
  std::string base_;
  bool is_shape_;
  Query query_;
  std::optional<StreamQuery> stream_;  // if this is RSP-QL
  std::map<std::string, std::uint32_t> constant_places_;
  Select* aggregating_ = nullptr;  // where aggregates are allowed, whose they are
  std::size_t depth_ = 0;
  std::size_t elements_ = 0;
};

}  // namespace lodgraph::query
