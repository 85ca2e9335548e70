#include <algorithm>
#include <charconv>
#include <utility>

#include "query/sparql/parser.hpp"
#include "runtime/text.hpp"

namespace lodgraph::query {
namespace {

std::optional<std::vector<TriplePattern>> as_template(const Group& group) {
  std::vector<TriplePattern> triples;
  for (const Element& element : group.elements) {
    if (const auto* triple = std::get_if<TriplePattern>(&element.pattern)) triples.push_back(*triple);
  }
  return triples.size() == group.elements.size() && group.filters.empty() ? std::optional(triples)
                                                                          : std::nullopt;
}

}  // namespace

Query parse_query(const QueryText& source) { return Parser(source).query_unit(); }

Query Parser::query_unit() {
  prologue();
  const Token first = tokens_.peek();
  if (tokens_.is_at("select")) {
    query_.select = select_query();
  } else if (tokens_.accept("construct")) {
    construct_query();
  } else if (tokens_.accept("ask")) {
    query_.form = Query::Form::ask;
    where_and_modifiers(query_.select);
    project(query_.select, {});
  } else if (first.kind == Token::Kind::word &&
             is_one_of(first.text, {"describe", "insert", "delete", "load", "clear", "create", "drop", "copy",
                                    "move", "add", "with"})) {
    tokens_.refuse(first, {});
  } else {
    tokens_.fail_expecting("SELECT, ASK or CONSTRUCT");
  }
  if (tokens_.peek().kind != Token::Kind::end) tokens_.fail_expecting("the end of the query");
  return std::move(query_);
}

void Parser::prologue() {
  while (tokens_.is_at("base") || tokens_.is_at("prefix")) {
    const bool is_base = tokens_.take().text == "base";
    const bool is_as_in_owl = stream_ && !is_base && tokens_.accept("(");  // Prefix(name:=<iri>)
    const Token name = tokens_.peek();
    if (!is_base && (name.kind != Token::Kind::prefixed_name || name.text.find(':') + 1 != name.text.size()))
      tokens_.fail_expecting("a prefix with its colon");
    if (!is_base) tokens_.take();
    if (is_as_in_owl) tokens_.expect("=");
    if (tokens_.peek().kind != Token::Kind::iri) tokens_.fail_expecting("an IRI in angle brackets");
    (is_base ? base_ : query_.prefixes[name.text.substr(0, name.text.size() - 1)]) = iri();
    if (is_as_in_owl) tokens_.expect(")");
  }
}

Select Parser::select_query() {
  Select select;
  tokens_.expect("select");
  stream_operator();
  select.is_distinct = tokens_.accept("distinct");
  if (!select.is_distinct) tokens_.accept("reduced");
  stream_operator();
  const std::size_t offset = tokens_.peek().offset;
  std::vector<Selected> selection;
  aggregating_ = &select;
  if (!tokens_.accept("*")) {
    do {
      selection.push_back(selected());
    } while (tokens_.peek().kind == Token::Kind::variable || tokens_.is_at("("));
  }
  where_and_modifiers(select);
  if (selection.empty() && select.is_grouped) tokens_.fail_at(offset, "a query that groups cannot select *");
  project(select, std::move(selection));
  return select;
}

Parser::Selected Parser::selected() {
  Selected one{0, {}, tokens_.peek().offset};
  if (tokens_.accept("(")) {
    one.expression = expression();
    tokens_.expect("as");
  }
  one.variable = variable();
  if (one.expression) tokens_.expect(")");
  return one;
}

// Without a selection it takes all that is in scope.
void Parser::project(Select& select, std::vector<Selected> selection) const {
  Variables visible = select.is_grouped ? select.extensions.scope.possible : select.where.scope.possible;
  for (const Variable variable : variables_of_groups(select)) visible.set(variable);
  if (selection.empty()) select.projection = query_.named(visible);
  for (Selected& one : selection) {
    const std::string& name = query_.variables[one.variable];
    const Variables ungrouped =
        (one.expression ? variables_outside_exists(*one.expression) : Variables().set(one.variable)) & ~visible;
    if (select.is_grouped && ungrouped.any())
      tokens_.fail_at(one.offset, query_.variables[listed(ungrouped).front()] +
                                      " is neither in GROUP BY nor within an aggregate");
    if (one.expression && (visible[one.variable] || select.where.scope.possible[one.variable]))
      tokens_.fail_at(one.offset, name + " is bound already");
    if (one.expression) add_element(select.extensions, {Bind{std::move(*one.expression), one.variable}});
    if (!std::ranges::contains(select.projection, one.variable)) select.projection.push_back(one.variable);
    visible.set(one.variable);
  }
}

void Parser::construct_query() {
  query_.form = Query::Form::construct;
  stream_operator();
  const std::size_t offset = tokens_.peek().offset;
  std::optional<Group> pattern;
  if (tokens_.is_at("{")) pattern = group_graph_pattern();
  // A blank node of the template is no variable of the pattern, even under the same label.
  for (std::string& name : query_.variables) name.resize(name.starts_with("_:") ? 0 : name.size());
  where_and_modifiers(query_.select);
  const auto triples = as_template(pattern ? *pattern : query_.select.where);
  if (!triples) tokens_.fail_at(offset, "a template can hold only triples");
  query_.construction = *triples;
  project(query_.select, {});
}

void Parser::where_and_modifiers(Select& select) {
  if (stream_ && depth_ == 0) window_clauses(*stream_);
  if (tokens_.is_at("from")) tokens_.refuse(tokens_.peek(), {});
  tokens_.accept("where");
  select.where = group_graph_pattern();
  aggregating_ = nullptr;
  if (tokens_.accept("group")) group_clause(select);
  aggregating_ = &select;
  for (bool has_more = tokens_.accept("having"); has_more; has_more = is_at_constraint())
    select.having.push_back(constraint());
  if (tokens_.accept("order")) order_clause(select);
  aggregating_ = nullptr;
  limit_offset_clauses(select);
  if (!tokens_.accept("values")) return;
  if (select.is_grouped) return add(select.extensions, {data_block()});
  Union pattern;
  pattern.groups.push_back(std::exchange(select.where, {}));
  add(select.where, {std::move(pattern)});
  add(select.where, {data_block()});
  settle(select.where);
}

void Parser::group_clause(Select& select) {
  tokens_.expect("by");
  select.is_grouped = true;
  do {
    const bool has_brackets = tokens_.accept("(");
    Expression key = has_brackets                                   ? expression()
                     : tokens_.peek().kind == Token::Kind::variable ? primary()
                                                                    : constraint();
    const Variable name = has_brackets && tokens_.accept("as") ? variable()
                          : key.slot.is_variable               ? key.slot.index
                                                               : fresh_variable().index;
    if (has_brackets) tokens_.expect(")");
    select.keys.push_back({std::move(key), name});
  } while (is_at_constraint() || tokens_.peek().kind == Token::Kind::variable);
}

void Parser::order_clause(Select& select) {
  tokens_.expect("by");
  do {
    const bool is_descending = tokens_.accept("desc");
    if ((is_descending || tokens_.accept("asc")) && !tokens_.is_at("(")) tokens_.fail_expecting("'('");
    select.order.push_back({is_at_variable() ? primary() : constraint(), is_descending});
  } while (is_at_constraint() || is_at_variable());
}

void Parser::limit_offset_clauses(Select& select) {
  const auto clause = [&](std::string_view word, std::uint64_t& count) {
    if (!tokens_.accept(word)) return false;
    const std::string& text = tokens_.peek().text;
    if (tokens_.peek().kind != Token::Kind::number || !std::ranges::all_of(text, is_digit))
      tokens_.fail_expecting("a whole number");
    count = UINT64_MAX;  // which stays if it is larger
    std::from_chars(text.data(), text.data() + text.size(), count);
    tokens_.take();
    return true;
  };
  const bool has_limit = clause("limit", select.limit);
  if (clause("offset", select.offset) && !has_limit) clause("limit", select.limit);
}

}  // namespace lodgraph::query
