#include "query/evaluate/planner.hpp"

#include <algorithm>
#include <cmath>

namespace lodgraph::query {
namespace {

// With more elements, only the cheapest is tried as the first.
constexpr std::size_t most_with_every_start = 12;
constexpr double guessed_path_ends = 20;

// How many solutions an element has for one solution of those before it.
class Estimator {
 public:
  Estimator(const TripleSource& graph, std::span<const TermId> constants, GraphOf graph_of)
      : graph_(graph), constants_(constants), graph_of_(graph_of) {}

  [[nodiscard]] double of(const Element& element, const Variables& known) const {
    if (const auto* triple = std::get_if<TriplePattern>(&element.pattern))
      return graph_.estimate({term_of(triple->slots[0], known), term_of(triple->slots[1], known),
                              term_of(triple->slots[2], known)});
    if (const auto* path = std::get_if<PathPattern>(&element.pattern)) {
      const int open_ends = (term_of(path->subject, known) == unbound ? 1 : 0) +
                            (term_of(path->object, known) == unbound ? 1 : 0);
      // Even between two known ends it costs a search, so it should not come before a cheap test.
      return open_ends == 0 ? 1 : guessed_path_ends * (open_ends == 1 ? 1 : whole_graph());
    }
    if (const auto* choice = std::get_if<Union>(&element.pattern)) {
      double sum = 0;
      for (const Group& group : choice->groups) sum += of(group, known);
      return sum;
    }
    if (const auto* inner = std::get_if<InGraph>(&element.pattern);
        inner != nullptr && graph_of_(*inner) != nullptr)
      return Estimator(*graph_of_(*inner), constants_, graph_of_).of(*inner->group, known);
    if ((element.scope.certain & known).any()) return 1;
    if (const auto* values = std::get_if<Values>(&element.pattern))
      return static_cast<double>(values->rows.size());
    // A subquery is evaluated whole in any case, and a graph whose name is a variable is taken for a small one.
    return std::holds_alternative<Subquery>(element.pattern) ? std::sqrt(whole_graph()) : guessed_path_ends;
  }

 private:
  [[nodiscard]] double whole_graph() const { return graph_.estimate({unbound, unbound, unbound}); }

  [[nodiscard]] TermId term_of(Slot slot, const Variables& known) const {
    return !slot.is_variable ? constants_[slot.index] : known[slot.index] ? some_term : unbound;
  }

  [[nodiscard]] double of(const Group& group, const Variables& known) const {
    double least = HUGE_VAL;
    for (const Element& element : group.elements) {
      if (!element.is_joined()) break;
      least = std::min(least, of(element, known));
    }
    return std::isinf(least) ? 1 : least;
  }

  const TripleSource& graph_;
  std::span<const TermId> constants_;
  GraphOf graph_of_;
};

struct JoinOrder {
  std::vector<const Element*> elements;
  double cost = 0;  // the solutions of all its beginnings
};

// Goes on with whatever has the fewest solutions. Only an element with a newly bound variable is estimated
// again.
JoinOrder greedy_order(std::span<const Element> elements, std::vector<double> estimates, std::size_t next,
                       Variables known, const Estimator& estimator) {
  JoinOrder order;
  std::vector<bool> is_taken(elements.size());
  for (double solutions = 1; order.elements.size() < elements.size();) {
    order.elements.push_back(&elements[next]);
    order.cost += solutions *= estimates[next];
    is_taken[next] = true;
    const Variables fresh = elements[next].scope.certain & ~known;
    known |= fresh;
    for (std::size_t other = 0; other < elements.size(); ++other) {
      if (is_taken[other]) continue;
      if ((elements[other].scope.mentioned & fresh).any())
        estimates[other] = estimator.of(elements[other], known);
      if (is_taken[next] || estimates[other] < estimates[next]) next = other;
    }
  }
  return order;
}

JoinOrder best_order(std::span<const Element> elements, const Variables& known, const Estimator& estimator) {
  if (elements.size() == 1) return {{elements.data()}};
  std::vector<double> estimates;
  for (const Element& element : elements) estimates.push_back(estimator.of(element, known));
  JoinOrder best = greedy_order(elements, estimates, std::ranges::min_element(estimates) - estimates.begin(),
                                known, estimator);
  for (std::size_t first = 0; elements.size() <= most_with_every_start && first < elements.size(); ++first) {
    if (estimates[first] >= best.cost || &elements[first] == best.elements.front()) continue;
    JoinOrder other = greedy_order(elements, estimates, first, known, estimator);
    if (other.cost < best.cost) best = std::move(other);
  }
  return best;
}

}  // namespace

std::vector<PlanStep> plan_group(const Group& group, Variables known, const TripleSource& graph,
                                 std::span<const TermId> constants, GraphOf graph_of) {
  std::vector<std::pair<const Expression*, Variables>> waiting;
  waiting.reserve(group.filters.size());
  for (const Expression& filter : group.filters) waiting.emplace_back(&filter, variables_of(filter));
  std::vector<PlanStep> steps;
  const auto add_step = [&](const Element* element) {
    PlanStep& step = steps.emplace_back(PlanStep{{}, element});
    std::erase_if(waiting, [&](const auto& filter) {
      const bool is_ready = element == nullptr || (filter.second & ~known).none();
      if (is_ready) step.filters.push_back(filter.first);
      return is_ready;
    });
    if (element != nullptr) known |= element->scope.certain;
  };
  for (std::span<const Element> rest = group.elements; !rest.empty();) {
    const auto count =
        std::max<std::size_t>(1, std::ranges::find_if_not(rest, &Element::is_joined) - rest.begin());
    std::ranges::for_each(best_order(rest.first(count), known, {graph, constants, graph_of}).elements,
                          add_step);
    rest = rest.subspan(count);
  }
  add_step(nullptr);
  return steps;
}

}  // namespace lodgraph::query
