#include "query/workload/instances.hpp"

#include <set>

#include "graph/term.hpp"
#include "graph/vocabulary.hpp"
#include "query/evaluate/evaluator.hpp"
#include "query/sparql/parse.hpp"
#include "query/workload/search_parts.hpp"
#include "runtime/error.hpp"
#include "runtime/text.hpp"

namespace lodgraph::query {
namespace {

// For each instance.
constexpr std::size_t most_attempts = 600;
constexpr std::size_t most_counted = 24;
constexpr std::size_t most_counted_in_full = 3;
constexpr std::uint64_t steps_per_attempt = 400;
constexpr std::uint64_t steps_per_answer = 8;
constexpr std::size_t edges_drawn = 8;

// The graph, for so many matching triples; then it stops the evaluation. Given chance, it shows only a few of
// the matches of each pattern.
class Rationed : public TripleSource {
 public:
  explicit Rationed(const IndexedGraph& graph, std::mt19937_64* random = nullptr)
      : graph_(graph), random_(random) {}

  void allow(std::uint64_t steps) { steps_ = steps; }
  [[nodiscard]] bool is_spent() const { return steps_ == 0; }

  bool match(const Triple& pattern, OnTriple visit) const override {
    const auto counted = [&](const Triple& triple) { return take_step() && visit(triple); };
    if (random_ != nullptr) return take_step() && graph_.match_some(pattern, edges_drawn, *random_, counted);
    if (pattern[0] == unbound && graph_.estimate(pattern) > static_cast<double>(steps_)) steps_ = 0;
    return take_step() && graph_.match(pattern, counted);
  }
  [[nodiscard]] double estimate(const Triple& pattern) const override { return graph_.estimate(pattern); }
  bool for_each_node(OnTerm visit) const override {
    return graph_.for_each_node([&](TermId node) { return take_step() && visit(node); });
  }

 private:
  bool take_step() const { return steps_ != 0 && --steps_ != 0; }

  const IndexedGraph& graph_;
  std::mt19937_64* random_;
  mutable std::uint64_t steps_ = 0;
};

Expression variable_expression(Variable variable) { return {Expression::Form::slot, {variable, true}}; }

Expression negated_call(std::string_view function, std::vector<Expression> arguments) {
  return {Expression::Form::call,
          {},
          function_named("!"),
          {{Expression::Form::call, {}, function_named(function), std::move(arguments)}}};
}

// As filters, these prune the search as early as they can. Without `is_varied`, placeholders may be equal.
Group with_constraints(Group group, const Query& shape, bool is_varied) {
  std::map<Variable, bool> is_predicate;
  for (const Placeholder& placeholder : shape.placeholders) {
    if (group.scope.possible[placeholder.variable])
      is_predicate[placeholder.variable] |= placeholder.is_predicate;
  }
  for (auto one = is_predicate.begin(); one != is_predicate.end(); ++one) {
    if (!one->second) group.filters.push_back(negated_call("isblank", {variable_expression(one->first)}));
    for (auto other = is_predicate.begin(); is_varied && other != one; ++other)
      group.filters.push_back(
          negated_call("sameterm", {variable_expression(one->first), variable_expression(other->first)}));
  }
  settle(group);
  return group;
}

// Spells terms for one query, and declares the prefixes that it uses.
class Speller {
 public:
  explicit Speller(std::map<std::string, std::string> declared) : prefixes_(std::move(declared)) {}

  [[nodiscard]] const std::string& declarations() const { return declarations_; }

  std::string operator()(std::string_view term) {
    if (is_literal(term))
      return term.back() != '>'
                 ? std::string(term)
                 : std::string(term.substr(0, term.rfind('<'))) + (*this)(term.substr(term.rfind('<')));
    const std::string_view space = namespace_of(iri_of(term));
    const std::string_view local = iri_of(term).substr(space.size());
    const auto is_plain = [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '-'; };
    if (local.starts_with('-') || !std::ranges::all_of(local, is_plain)) return std::string(term);
    return fmt::format("{}:{}", prefix_of(space), local);
  }

 private:
  std::string prefix_of(std::string_view space) {
    for (const auto& [name, iri] : prefixes_) {
      if (iri == space) return name;
    }
    const auto known = std::ranges::find(known_prefixes(), space, &KnownPrefix::iri);
    std::string name = known == known_prefixes().end() ? "ns1" : std::string(known->name);
    for (int number = 2; prefixes_.contains(name); ++number) name = fmt::format("ns{}", number);
    prefixes_.emplace(name, space);
    declarations_ += fmt::format("PREFIX {}: <{}>\n", name, space);
    return name;
  }

  std::map<std::string, std::string> prefixes_;
  std::string declarations_;
};

class InstanceSearch {
 public:
  InstanceSearch(const IndexedGraph& graph, const Shape& shape, const InstanceRequest& request)
      : graph_(graph),
        shape_(shape),
        request_(request),
        query_(parse(shape.text, true)),
        random_(request.seed ^ hash64(shape.name)) {
    if (query_.form != Query::Form::select) fail("{}: a shape must be a SELECT query", shape.name);
    Variables placed;
    for (const Group& group : parts_.groups) {
      placed |= group.scope.possible;
      varied_groups_.push_back(with_constraints(group, query_, true));
      plain_groups_.push_back(with_constraints(group, query_, false));
    }
    for (const Variable placeholder : listed(placeholders_ & ~placed)) {
      if (!parts_.models.contains(placeholder))
        fail("{}: {} must stand in a pattern, or in a filter beside a variable", shape.name,
             query_.variables[placeholder]);
    }
  }

  // It lowers its demands as attempts fail: first that the predicates be new ones, then that they differ, and
  // at last that the query be cheap to count.
  bool find_next() {
    const std::uint64_t steps =
        steps_per_answer *
        std::clamp(request_.most_answers, InstanceRequest().most_answers, UINT64_MAX / steps_per_answer);
    std::vector<std::vector<TermId>> costly;
    for (std::size_t attempt = 0; attempt < most_attempts && costly.size() < most_counted; ++attempt) {
      const std::optional<std::vector<TermId>> match = find_match(attempt < 2 * most_attempts / 3);
      if (!match || (attempt < most_attempts / 6 && used_predicates_.contains(predicates_of(*match))) ||
          !tried_.insert(*match).second)
        continue;
      if (accept(*match, steps / most_counted)) return true;
      costly.push_back(*match);
    }
    costly.resize(std::min(costly.size(), most_counted_in_full));
    return std::ranges::any_of(costly, [&](const std::vector<TermId>& match) { return accept(match, steps); });
  }

  Instances instances;

 private:
  [[nodiscard]] Query parse(std::string_view text, bool is_shape) const {
    return parse_query({text, shape_.name, "file:///", is_shape});
  }

  // Parsers disagree on a backslash before a u.
  [[nodiscard]] bool can_be_constant(TermId id) const {
    return id != unbound && !is_blank_node(terms_[id]) && !terms_[id].contains('\\');
  }

  // Adds a random solution of the group to `row`. With `is_joined` it agrees with all of the row, and otherwise
  // only with the placeholders.
  bool extend(std::vector<TermId>& row, const Group& group, bool is_joined) {
    sampled_.allow(steps_per_attempt);
    std::vector<TermId> start = row;
    for (std::size_t i = 0; i < start.size(); ++i) start[i] = is_joined || placeholders_[i] ? row[i] : unbound;
    const std::vector<Variable> own = listed(group.scope.possible & placeholders_);
    bool is_found = false;
    sampler_.for_each_solution(group, start, [&](Row solution) {
      is_found =
          std::ranges::all_of(own, [&](Variable variable) { return can_be_constant(solution[variable]); });
      for (std::size_t i = 0; is_found && i < row.size(); ++i) {
        if (row[i] == unbound) row[i] = terms_.kept(solution[i]);
      }
      return !is_found;
    });
    return is_found;
  }

  // The term of each placeholder.
  std::optional<std::vector<TermId>> find_match(bool is_varied) {
    std::vector<TermId> row(query_.variables.size(), unbound);
    const std::vector<Group>& groups = is_varied ? varied_groups_ : plain_groups_;
    if (!extend(row, groups.front(), false)) return std::nullopt;
    // What MINUS and NOT EXISTS ask for must not always hold of the first part's solution.
    for (const Group& group : std::span(groups).subspan(1)) {
      if (!(random_() % 2 == 0 && extend(row, group, true)) && !extend(row, group, false)) return std::nullopt;
    }
    for (const auto& [placeholder, model] : parts_.models) {
      if (row[placeholder] == unbound) row[placeholder] = row[model];
    }
    std::vector<TermId> terms(query_.placeholders.size());
    std::ranges::transform(query_.placeholders, terms.begin(),
                           [&](const Placeholder& placeholder) { return row[placeholder.variable]; });
    const bool is_good = std::ranges::all_of(terms, [&](TermId id) { return can_be_constant(id); }) &&
                         (!is_varied || std::set(terms.begin(), terms.end()).size() == placeholders_.count());
    return is_good ? std::optional(terms) : std::nullopt;
  }

  [[nodiscard]] std::vector<TermId> predicates_of(std::vector<TermId> match) const {
    for (std::size_t i = 0; i < match.size(); ++i)
      match[i] = query_.placeholders[i].is_predicate ? match[i] : unbound;
    return match;
  }

  [[nodiscard]] std::string spelled_out(const std::vector<TermId>& match) const {
    Speller spell(query_.prefixes);
    std::string text;
    std::size_t copied = shape_.text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
    for (std::size_t i = 0; i < match.size(); ++i) {
      const Placeholder& placeholder = query_.placeholders[i];
      text.append(shape_.text, copied, placeholder.offset - copied).append(spell(terms_[match[i]]));
      copied = placeholder.offset + placeholder.size;
      if (copied == shape_.text.size() || !is_space(shape_.text[copied])) text += ' ';
    }
    return spell.declarations() + text + shape_.text.substr(copied);
  }

  // Counts the answers of the very text that is handed out.
  bool accept(const std::vector<TermId>& match, std::uint64_t steps) {
    Instance instance{spelled_out(match), 0};
    const Query query = parse(instance.text, false);
    Rationed rationed(graph_);
    rationed.allow(steps);
    const Graphs graphs{&rationed};
    const bool is_whole = Evaluator(query, graphs, terms_).for_each_row([&](Row /*any*/) {
      return ++instance.answers <= request_.most_answers;
    }) && !rationed.is_spent();
    instances.too_large += is_whole ? 0 : 1;
    if (!is_whole || instance.answers == 0) return false;
    instances.found.push_back(std::move(instance));
    used_predicates_.insert(predicates_of(match));
    return true;
  }

  const IndexedGraph& graph_;
  const Shape& shape_;
  const InstanceRequest& request_;
  Query query_;
  Variables placeholders_ = placeholders_of(query_);
  SearchParts parts_ = search_parts(query_);
  std::vector<Group> varied_groups_;
  std::vector<Group> plain_groups_;
  std::mt19937_64 random_;
  Terms terms_{graph_};
  Rationed sampled_{graph_, &random_};
  Graphs sampled_graphs_{&sampled_};
  Evaluator sampler_{query_, sampled_graphs_, terms_};
  std::set<std::vector<TermId>> tried_;
  std::set<std::vector<TermId>> used_predicates_;
};

}  // namespace

Instances find_instances(const IndexedGraph& graph, const Shape& shape, const InstanceRequest& request) {
  InstanceSearch search(graph, shape, request);
  while (search.instances.found.size() < request.count && search.find_next()) continue;
  return std::move(search.instances);
}

}  // namespace lodgraph::query
