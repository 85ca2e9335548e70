#include <algorithm>
#include <utility>

#include "query/sparql/parser.hpp"
#include "runtime/error.hpp"
#include "runtime/text.hpp"

namespace lodgraph::query {
namespace {

// In the order of Aggregate::Form.
constexpr std::array<std::string_view, 7> aggregate_names{"count", "sum",    "avg",         "min",
                                                          "max",   "sample", "group_concat"};

bool is_refused_function(std::string_view name) {
  return is_one_of(name, {"bnode", "rand", "now", "uuid", "struuid", "md5", "sha1", "sha256", "sha384",
                          "sha512", "timezone", "tz"});
}

// Of a function, or else of BOUND or IF.
std::string wanted_arguments(std::string_view name, const Function* function) {
  if (function == nullptr) return name == "bound" ? "one variable" : "3 arguments";
  return (function->fewest == function->most ? "" : fmt::format("{} or ", function->fewest)) +
         counted(function->most, "argument");
}

Expression of_slot(Slot slot) { return {Expression::Form::slot, slot}; }

template <class... Operands>
Expression call_of(std::string_view name, Operands... operands) {
  Expression call{Expression::Form::call, {}, function_named(name)};
  (call.arguments.push_back(std::move(operands)), ...);
  return call;
}

}  // namespace

Expression Parser::expression() { return logical(true); }

Expression Parser::logical(bool is_or) {
  Expression list{is_or ? Expression::Form::any : Expression::Form::all};
  do {
    list.arguments.push_back(is_or ? logical(false) : relational());
  } while (tokens_.accept(is_or ? "||" : "&&"));
  return list.arguments.size() == 1 ? std::move(list.arguments.front()) : std::move(list);
}

Expression Parser::relational() {
  Expression left = additive();
  for (const std::string_view sign : {"=", "!=", "<", "<=", ">", ">="}) {
    if (tokens_.accept(sign)) return call_of(sign, std::move(left), additive());
  }
  const bool is_negated = tokens_.accept("not");
  if (!is_negated && !tokens_.is_at("in")) return left;
  tokens_.expect("in");
  Expression membership{Expression::Form::is_in, {}, nullptr, expression_list()};
  membership.arguments.insert(membership.arguments.begin(), std::move(left));
  return is_negated ? call_of("!", std::move(membership)) : membership;
}

// In `?a -1` the sign belongs to the number, which is added.
Expression Parser::additive() {
  const Nesting nesting(*this);
  Expression sum = multiplicative(unary());
  while (tokens_.is_at("+") || tokens_.is_at("-") ||
         (tokens_.peek().kind == Token::Kind::number && "+-"sv.contains(tokens_.peek().text.substr(0, 1)))) {
    nesting.deepen();
    const std::string sign = tokens_.peek().kind == Token::Kind::number ? "+" : tokens_.take().text;
    sum = call_of(sign, std::move(sum), multiplicative(unary()));
  }
  return sum;
}

Expression Parser::multiplicative(Expression first) {
  const Nesting nesting(*this);
  while (tokens_.is_at("*") || tokens_.is_at("/")) {
    nesting.deepen();
    const std::string sign = tokens_.take().text;
    first = call_of(sign, std::move(first), unary());
  }
  return first;
}

Expression Parser::unary() {
  for (const std::string_view sign : {"!", "+", "-"}) {
    if (tokens_.accept(sign)) return call_of(sign, primary());
  }
  return primary();
}

Expression Parser::primary() {
  if (tokens_.accept("(")) {
    Expression inner = expression();
    tokens_.expect(")");
    return inner;
  }
  if (tokens_.peek().kind == Token::Kind::word && !tokens_.is_at("true") && !tokens_.is_at("false"))
    return built_in_call();
  if (!is_at_iri()) return of_slot(var_or_term());
  const Token token = tokens_.peek();
  const std::string name = iri();
  if (!tokens_.is_at("(")) return of_slot(constant('<' + name + '>'));
  const std::string type = name.starts_with(xsd_namespace) ? name.substr(xsd_namespace.size()) : "";
  if (!can_cast_to(type)) tokens_.refuse(token, fmt::format("the function <{}>", name));
  return call_of("(cast)", primary(), of_slot(constant('"' + type + '"')));
}

bool Parser::is_at_constraint() const {
  const Token& token = tokens_.peek();
  return tokens_.is_at("(") || is_at_iri() ||
         (token.kind == Token::Kind::word &&
          !is_one_of(token.text, {"having", "order", "limit", "offset", "values"}));
}

Expression Parser::constraint() {
  if (!is_at_constraint()) tokens_.fail_expecting("'(' or a function");
  return primary();
}

std::vector<Expression> Parser::expression_list() {
  std::vector<Expression> list;
  tokens_.expect("(");
  while (!tokens_.is_at(")") && (list.empty() || tokens_.accept(","))) list.push_back(expression());
  tokens_.expect(")");
  return list;
}

Expression Parser::built_in_call() {
  const Token token = tokens_.peek();
  const std::string& name = token.text;
  if (is_refused_function(name)) tokens_.refuse(token, {});
  if (const auto* const found = std::ranges::find(aggregate_names, name); found != aggregate_names.end())
    return aggregate(static_cast<Aggregate::Form>(found - aggregate_names.begin()));
  if (const bool is_negated = tokens_.accept("not"); is_negated || name == "exists") {
    tokens_.expect("exists");
    Expression exists{
        Expression::Form::exists, {}, nullptr, {}, std::make_shared<Group>(group_graph_pattern())};
    return is_negated ? call_of("!", std::move(exists)) : exists;
  }
  const Function* const function = function_named(name);
  if (function == nullptr && !is_one_of(name, {"bound", "if", "coalesce"}))
    tokens_.fail_expecting("an expression");
  tokens_.take();
  Expression call{name == "bound"      ? Expression::Form::is_bound
                  : name == "if"       ? Expression::Form::choice
                  : name == "coalesce" ? Expression::Form::coalesce
                                       : Expression::Form::call,
                  {},
                  function,
                  expression_list()};
  const std::size_t count = call.arguments.size();
  const bool fits = function != nullptr ? count >= function->fewest && count <= function->most
                    : name == "bound"   ? count == 1 && call.arguments[0].slot.is_variable
                                        : name != "if" || count == 3;
  if (!fits)
    tokens_.fail_at(token.offset,
                    fmt::format("{} takes {}", tokens_.source_of(token), wanted_arguments(name, function)));
  if (name == "iri" || name == "uri") call.arguments.push_back(of_slot(constant('<' + base_ + '>')));
  return call;
}

Expression Parser::aggregate(Aggregate::Form form) {
  Select* const select = std::exchange(aggregating_, nullptr);
  if (select == nullptr)
    tokens_.fail_at(tokens_.peek().offset,
                    "an aggregate can only stand in SELECT, HAVING and ORDER BY, and not within another");
  tokens_.take();
  tokens_.expect("(");
  Aggregate made;
  made.form = form;
  made.is_distinct = tokens_.accept("distinct");
  if (form != Aggregate::Form::count || !tokens_.accept("*")) made.argument = expression();
  if (form == Aggregate::Form::concatenation && tokens_.accept(";")) {
    tokens_.expect("separator");
    tokens_.expect("=");
    if (tokens_.peek().kind != Token::Kind::string) tokens_.fail_expecting("a string");
    made.separator = tokens_.take().text;
  }
  tokens_.expect(")");
  made.result = fresh_variable().index;
  aggregating_ = select;
  select->is_grouped = true;
  return of_slot({select->aggregates.emplace_back(std::move(made)).result, true});
}

}  // namespace lodgraph::query
