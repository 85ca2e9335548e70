#include "query/workload/search_parts.hpp"

#include <deque>

namespace lodgraph::query {
namespace {

class ShapeSplitter {
 public:
  explicit ShapeSplitter(const Query& shape) : placeholders_(placeholders_of(shape)) {
    for (pending_.push_back(&shape.select.where); !pending_.empty(); pending_.pop_front())
      parts.groups.push_back(main_part(*pending_.front()));
  }

  SearchParts parts;

 private:
  [[nodiscard]] bool has_placeholder(const Group& group) const {
    return (group.scope.mentioned & placeholders_).any();
  }

  void put_off(const Group& group) {
    if (has_placeholder(group)) pending_.push_back(&group);
  }

  void put_off(const Expression& expression) {
    if (expression.pattern) put_off(*expression.pattern);
    for (const Expression& argument : expression.arguments) put_off(argument);
    const std::vector<Variable> others = listed(variables_of(expression) & ~placeholders_);
    if (expression.pattern || others.empty()) return;
    for (const Variable placeholder : listed(variables_of(expression) & placeholders_))
      parts.models.emplace(placeholder, others.front());
  }

  // Those that can be tested with the variables of `bound`.
  std::vector<Expression> testable(const std::vector<Expression>& conditions, const Variables& bound) {
    std::vector<Expression> kept;
    for (const Expression& condition : conditions)
      (variables_of(condition) & placeholders_ & ~bound).any() ? put_off(condition) : kept.push_back(condition);
    return kept;
  }

  Group main_part(const Group& group) {
    Group part;
    for (const Element& element : group.elements) {
      if (const auto* const choice = std::get_if<Union>(&element.pattern);
          choice != nullptr && (element.scope.mentioned & placeholders_).any()) {
        add_element(part, {Union{{main_part(choice->groups.front())}}});
        for (const Group& other : std::span(choice->groups).subspan(1)) put_off(other);
      } else if (const auto* const subquery = std::get_if<Subquery>(&element.pattern);
                 subquery != nullptr && has_placeholder(subquery->select->where)) {
        add_element(part, {Union{{main_part(subquery->select->where)}}});
      } else if (const auto* const minus = std::get_if<Minus>(&element.pattern);
                 minus != nullptr && has_placeholder(*minus->group)) {
        put_off(*minus->group);
      } else if (const auto* const optional = std::get_if<Optional>(&element.pattern)) {
        const auto inner = std::make_shared<Group>(main_part(*optional->group));
        add_element(
            part,
            {Optional{inner, testable(optional->conditions, part.scope.possible | inner->scope.possible)}});
      } else {
        add_element(part, element);
      }
    }
    part.filters = testable(group.filters, part.scope.possible);
    settle(part);
    return part;
  }

  Variables placeholders_;
  std::deque<const Group*> pending_;
};

}  // namespace

Variables placeholders_of(const Query& shape) {
  Variables all;
  for (const Placeholder& placeholder : shape.placeholders) all.set(placeholder.variable);
  return all;
}

SearchParts search_parts(const Query& shape) { return ShapeSplitter(shape).parts; }

}  // namespace lodgraph::query
