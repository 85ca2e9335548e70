#include <algorithm>

#include "graph/term.hpp"
#include "prepare/rdf/byte_marks.hpp"
#include "query/evaluate/evaluator.hpp"

namespace lodgraph::query {
namespace {

constexpr ByteSet arithmetic_signs("+-*/");
constexpr ByteSet numeric_signs("+-*/<>");

// Of || if `decisive` is true, and of && otherwise: one such operand decides, even beside errors.
std::optional<bool> decided(std::span<const Expression> operands, bool decisive, auto test) {
  std::optional<bool> result = !decisive;
  for (const Expression& operand : operands) {
    const std::optional<bool> truth = test(operand);
    if (truth == decisive) return decisive;
    if (!truth) result = std::nullopt;
  }
  return result;
}

// With two operands, and a name that starts with one of the signs.
bool is_operation(const Expression& expression, const ByteSet& signs) {
  return expression.form == Expression::Form::call && expression.arguments.size() == 2 &&
         signs.contains(expression.function->name.front());
}

}  // namespace

TermId Evaluator::id_of(const Expression& expression) {
  if (expression.form == Expression::Form::slot) return term_at(expression.slot);
  const Datum value = value_of(expression);
  return value.is_error() ? unbound : terms_.id_of(value.term());
}

Datum Evaluator::value_of(const Expression& expression) {
  const Slot slot = expression.slot;
  switch (expression.form) {
    case Expression::Form::slot:
      if (slot.is_variable) return term_at(slot) == unbound ? Datum() : Datum::of_term(terms_[term_at(slot)]);
      if (constant_values_[slot.index].is_error())
        constant_values_[slot.index] = Datum::of_term(query_.constants[slot.index]);
      return constant_values_[slot.index];
    case Expression::Form::call: return call(expression);
    case Expression::Form::choice: {
      const std::optional<bool> condition = test(expression.arguments[0]);
      return condition ? value_of(expression.arguments[*condition ? 1 : 2]) : Datum();
    }
    case Expression::Form::coalesce:
      for (const Expression& argument : expression.arguments) {
        if (Datum value = value_of(argument); !value.is_error()) return value;
      }
      return {};
    default: return Datum::of_truth(test(expression));
  }
}

// The value of arithmetic on terms, without the texts that a Datum has. Nothing for anything else, errors
// included.
std::optional<Number> Evaluator::plain_number(const Expression& expression) {
  constexpr std::size_t most_remembered = std::size_t{1} << 14;
  if (is_operation(expression, arithmetic_signs)) {
    const std::optional<Number> left = plain_number(expression.arguments[0]);
    const std::optional<Number> right = left ? plain_number(expression.arguments[1]) : std::nullopt;
    return left && right ? calculate(expression.function->name.front(), *left, *right) : std::nullopt;
  }
  const TermId term = expression.form == Expression::Form::slot ? term_at(expression.slot) : unbound;
  if (term == unbound) return std::nullopt;
  if (const auto known = numbers_.find(term); known != numbers_.end()) return known->second;
  const Datum value = value_of(expression);
  const std::optional<Number> number =
      value.kind == Datum::Kind::number ? std::optional(value.number) : std::nullopt;
  if (terms_.is_lasting(term) && numbers_.size() < most_remembered) numbers_[term] = number;
  return number;
}

Datum Evaluator::call(const Expression& expression) {
  if (is_operation(expression, numeric_signs)) {
    const std::optional<Number> right = plain_number(expression.arguments[1]);
    const std::optional<Number> left = right ? plain_number(expression.arguments[0]) : std::nullopt;
    if (left && right) return expression.function->apply(std::array{Datum::of(left), Datum::of(right)});
  }
  if (const std::optional<bool> truth = compare_ids(expression)) return Datum::of_truth(truth);
  const std::size_t first = arguments_.size();
  for (const Expression& argument : expression.arguments) arguments_.push_back(value_of(argument));
  const Arguments arguments = std::span(arguments_).subspan(first);
  Datum result =
      std::ranges::any_of(arguments, &Datum::is_error) ? Datum() : expression.function->apply(arguments);
  arguments_.resize(first);
  return result;
}

// Most tests of equality need no values. Nothing if this one does.
std::optional<bool> Evaluator::compare_ids(const Expression& call) {
  const std::string_view name = call.function->name;
  const auto is_known = [&](const Expression& operand) {
    return operand.form == Expression::Form::slot && term_at(operand.slot) != unbound;
  };
  if ((name != "=" && name != "!=" && name != "sameterm") || !std::ranges::all_of(call.arguments, is_known))
    return std::nullopt;
  const TermId left = term_at(call.arguments[0].slot);
  const TermId right = term_at(call.arguments[1].slot);
  if (name != "sameterm" && is_literal(terms_[right]) && is_literal(terms_[left])) return std::nullopt;
  return (left == right) == (name != "!=");
}

std::optional<bool> Evaluator::test(const Expression& expression) {
  switch (expression.form) {
    case Expression::Form::all:
    case Expression::Form::any:
      return decided(expression.arguments, expression.form == Expression::Form::any,
                     [this](const Expression& operand) { return test(operand); });
    case Expression::Form::is_bound: return term_at(expression.arguments.front().slot) != unbound;
    case Expression::Form::is_in: return is_in(expression.arguments);
    case Expression::Form::exists: return exists(*expression.pattern);
    default: return value_of(expression).truth();
  }
}

bool Evaluator::all_hold(std::span<const Expression> conditions) {
  return std::ranges::all_of(conditions,
                             [this](const Expression& condition) { return test(condition) == true; });
}

std::optional<bool> Evaluator::is_in(std::span<const Expression> arguments) {
  const Datum wanted = value_of(arguments.front());
  return decided(arguments.subspan(1), true,
                 [&](const Expression& member) { return are_equal(wanted, value_of(member)); });
}

bool Evaluator::exists(const Group& pattern) {
  const Variables before = substituted_;
  for (const std::vector<Variable>* variables : {&pattern.open, &pattern.closed}) {
    for (const Variable variable : *variables) substituted_[variable] = row_[variable] != unbound;
  }
  const bool is_found = !solve(pattern, [] { return false; });
  substituted_ = before;
  return is_found;
}

}  // namespace lodgraph::query
