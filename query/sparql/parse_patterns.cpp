#include <utility>

#include "graph/vocabulary.hpp"
#include "query/sparql/parser.hpp"
#include "runtime/error.hpp"
#include "runtime/text.hpp"

namespace lodgraph::query {
namespace {

constexpr std::size_t most_elements = 2000;

std::string rdf_term(std::string_view name) { return fmt::format("<{}{}>", rdf_namespace, name); }

Path wrapped(Path::Form form, Path part) {
  Path whole{form};
  whole.parts.push_back(std::move(part));
  return whole;
}

Path simplified(Path list) { return list.parts.size() == 1 ? std::move(list.parts.front()) : std::move(list); }

// So that each part can be tested as soon as its own variables are bound.
void add_filter(Group& group, Expression filter) {
  if (filter.form != Expression::Form::all) return group.filters.push_back(std::move(filter));
  for (Expression& part : filter.arguments) add_filter(group, std::move(part));
}

void add_links(const Path& path, std::vector<TriplePattern>& patterns) {
  constexpr Slot any{0, true};
  for (const Slot predicate : path.predicates) patterns.push_back({{any, predicate, any}});
  for (const Path& part : path.parts) add_links(part, patterns);
}

}  // namespace

void Parser::add(Group& group, Element element) {
  if (++elements_ > most_elements)
    tokens_.fail_at(
        tokens_.peek().offset,
        fmt::format("the query has more than {} patterns, which is the limit", with_commas(most_elements)));
  if (const auto* const triple = std::get_if<TriplePattern>(&element.pattern)) query_.reads.push_back(*triple);
  if (const auto* const path = std::get_if<PathPattern>(&element.pattern)) add_links(path->path, query_.reads);
  add_element(group, std::move(element));
}

Group Parser::group_graph_pattern() {
  const Nesting nesting(*this);
  Select* const outer = std::exchange(aggregating_, nullptr);
  Group group;
  const std::size_t earlier_placeholders = query_.placeholders.size();
  tokens_.expect("{");
  if (tokens_.is_at("select")) {
    add(group, {Subquery{std::make_shared<Select>(select_query())}});
  } else {
    for (bool needs_point = false; !tokens_.is_at("}");) {
      const bool is_triples = !graph_pattern_not_triples(group);
      if (is_triples && (needs_point || tokens_.peek().kind == Token::Kind::end))
        tokens_.fail_expecting(needs_point ? "'.' or '}'" : "'}'");
      if (is_triples) triples_same_subject(group);
      needs_point = !tokens_.accept(".") && is_triples;
    }
  }
  tokens_.expect("}");
  aggregating_ = outer;
  // No subquery hides a placeholder.
  for (const Placeholder& placeholder : std::span(query_.placeholders).subspan(earlier_placeholders))
    group.scope.mentioned.set(placeholder.variable);
  settle(group);
  return group;
}

bool Parser::graph_pattern_not_triples(Group& group) {
  if (tokens_.is_at("service")) tokens_.refuse(tokens_.peek(), {});
  if (tokens_.is_at("{")) {
    Union choice;
    do {
      choice.groups.push_back(group_graph_pattern());
    } while (tokens_.accept("union"));
    add(group, {std::move(choice)});
  } else if (tokens_.accept("optional")) {
    Group inner = group_graph_pattern();
    std::vector<Expression> conditions = std::exchange(inner.filters, {});
    settle(inner);
    add(group, {Optional{std::make_shared<Group>(std::move(inner)), std::move(conditions)}});
  } else if (tokens_.accept("minus")) {
    add(group, {Minus{std::make_shared<Group>(group_graph_pattern())}});
  } else if (tokens_.accept("graph")) {
    if (!is_at_variable() && !is_at_iri()) tokens_.fail_expecting("a variable or an IRI");
    const Slot name = var_or_term();
    query_.graph_names.push_back(name);
    add(group, {InGraph{name, std::make_shared<Group>(group_graph_pattern())}});
  } else if (stream_ && tokens_.accept("window")) {
    add(group, {window_graph_pattern(*stream_)});
  } else if (tokens_.accept("filter")) {
    add_filter(group, constraint());
  } else if (tokens_.accept("values")) {
    add(group, {data_block()});
  } else if (tokens_.accept("bind")) {
    tokens_.expect("(");
    Expression value = expression();
    tokens_.expect("as");
    const Token token = tokens_.peek();
    const Variable bound = variable();
    if (group.scope.possible[bound]) tokens_.fail_at(token.offset, token.text + " is bound already");
    tokens_.expect(")");
    add(group, {Bind{std::move(value), bound}});
  } else {
    return false;
  }
  return true;
}

Values Parser::data_block() {
  Values values;
  const bool has_brackets = tokens_.accept("(");
  while (has_brackets ? !tokens_.accept(")") : values.variables.empty()) values.variables.push_back(variable());
  tokens_.expect("{");
  while (!tokens_.accept("}")) {
    auto& row = values.rows.emplace_back();
    if (has_brackets) tokens_.expect("(");
    while (row.size() < values.variables.size()) {
      if (is_at_variable()) tokens_.fail_expecting("a term or UNDEF");
      row.push_back(tokens_.accept("undef") ? std::nullopt : std::optional(var_or_term()));
    }
    if (has_brackets) tokens_.expect(")");
  }
  return values;
}

void Parser::triples_same_subject(Group& group) {
  const std::size_t before = group.elements.size();
  const Slot subject = graph_node(group);
  if (group.elements.size() == before || is_at_verb()) property_list(group, subject);
}

bool Parser::is_at_verb() const {
  return is_at_variable() || is_at_iri() || tokens_.is_at("a") || tokens_.is_at("^") || tokens_.is_at("!") ||
         tokens_.is_at("(");
}

void Parser::property_list(Group& group, Slot subject) {
  if (!is_at_verb()) tokens_.fail_expecting("a predicate");
  for (bool has_more = true; has_more && is_at_verb();) {
    query_.may_match_any_predicate |= is_at_variable();
    const Path verb = is_at_variable() ? Path{Path::Form::link, {var_or_term(true)}} : path();
    do {
      add_path(group, subject, verb, graph_node(group));
    } while (tokens_.accept(","));
    for (has_more = false; tokens_.accept(";");) has_more = true;
  }
}

// What can be is turned into triple patterns, so that it is ordered with the others.
void Parser::add_path(Group& group, Slot subject, const Path& path, Slot object) {
  if (path.form == Path::Form::link)
    return add(group, {TriplePattern{{subject, path.predicates.front(), object}}});
  if (path.form == Path::Form::inverse)
    return add_path(group, object, path.parts.front(), subject);  // NOLINT(*-suspicious-call-argument)
  if (path.form != Path::Form::sequence) return add(group, {PathPattern{subject, path, object}});
  for (const Path& part : path.parts) {
    const Slot next = &part == &path.parts.back() ? object : fresh_variable();
    add_path(group, std::exchange(subject, next), part, next);
  }
}

Slot Parser::graph_node(Group& group) {
  const Nesting nesting(*this);
  if (tokens_.peek().kind == Token::Kind::blank_node) return variable_called(tokens_.take().text);
  if (tokens_.accept("(")) return collection(group);
  if (!tokens_.accept("[")) return var_or_term();
  const Slot node = fresh_variable();
  if (!tokens_.is_at("]")) property_list(group, node);
  tokens_.expect("]");
  return node;
}

Slot Parser::collection(Group& group) {
  const auto next_cell = [&] { return tokens_.accept(")") ? constant(rdf_term("nil")) : fresh_variable(); };
  const Slot head = next_cell();
  for (Slot cell = head; cell.is_variable;) {
    const Slot member = graph_node(group);
    add(group, {TriplePattern{{cell, constant(rdf_term("first")), member}}});
    const Slot rest = next_cell();
    add(group, {TriplePattern{{std::exchange(cell, rest), constant(rdf_term("rest")), rest}}});
  }
  return head;
}

ParsedPath parse_path(std::string_view text, const std::string& name, const Prefixes& own_prefixes) {
  Prefixes prefixes = own_prefixes;
  for (const KnownPrefix& known : known_prefixes()) prefixes.emplace(known.name, known.iri);
  return Parser({text, name, "file:///"}).path_unit(std::move(prefixes));
}

ParsedPath Parser::path_unit(Prefixes prefixes) {
  query_.prefixes = std::move(prefixes);
  Path whole = path();
  if (tokens_.peek().kind != Token::Kind::end) tokens_.fail_expecting("the end of the path");
  return {std::move(whole), std::move(query_.constants)};
}

Path Parser::path() {
  Path choice{Path::Form::alternative};
  do {
    const Nesting nesting(*this);  // each step is walked within the one before
    Path steps{Path::Form::sequence};
    do {
      nesting.deepen();
      steps.parts.push_back(tokens_.accept("^") ? wrapped(Path::Form::inverse, path_element())
                                                : path_element());
    } while (tokens_.accept("/"));
    choice.parts.push_back(simplified(std::move(steps)));
  } while (tokens_.accept("|"));
  return simplified(std::move(choice));
}

Path Parser::path_element() {
  Path primary;
  if (tokens_.accept("(")) {
    primary = path();
    tokens_.expect(")");
  } else {
    primary = tokens_.accept("!") ? path_negated_property_set() : Path{Path::Form::link, {predicate_iri()}};
  }
  // A path of no steps joins any node to itself.
  query_.may_match_any_predicate |= tokens_.is_at("?") || tokens_.is_at("*");
  if (tokens_.accept("?")) return wrapped(Path::Form::zero_or_one, std::move(primary));
  if (tokens_.accept("*")) return wrapped(Path::Form::zero_or_more, std::move(primary));
  return tokens_.accept("+") ? wrapped(Path::Form::one_or_more, std::move(primary)) : primary;
}

Path Parser::path_negated_property_set() {
  query_.may_match_any_predicate = true;
  Path forward{Path::Form::other_link};
  Path backward{Path::Form::other_link};
  const bool has_brackets = tokens_.accept("(");
  for (bool has_more = !has_brackets || !tokens_.is_at(")"); has_more;
       has_more = has_brackets && tokens_.accept("|")) {
    Path& side = tokens_.accept("^") ? backward : forward;
    side.predicates.push_back(predicate_iri());
  }
  if (has_brackets) tokens_.expect(")");
  Path choice{Path::Form::alternative};
  if (!forward.predicates.empty() || backward.predicates.empty()) choice.parts.push_back(forward);
  if (!backward.predicates.empty()) choice.parts.push_back(wrapped(Path::Form::inverse, backward));
  return simplified(std::move(choice));
}

Slot Parser::predicate_iri() {
  return constant(tokens_.accept("a") ? std::string(rdf_type_term) : '<' + iri() + '>');
}

}  // namespace lodgraph::query
