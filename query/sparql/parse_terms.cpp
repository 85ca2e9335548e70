#include <algorithm>

#include "graph/term.hpp"
#include "prepare/rdf/terms.hpp"
#include "query/sparql/parser.hpp"
#include "runtime/error.hpp"
#include "runtime/url.hpp"

namespace lodgraph::query {
namespace {

constexpr std::size_t deepest_nesting = 200;

}  // namespace

void Parser::Nesting::deepen() const {
  if (++parser_.depth_ > deepest_nesting)
    parser_.tokens_.fail_at(
        parser_.tokens_.peek().offset,
        fmt::format("this is nested more than {} deep, which is the limit", deepest_nesting));
}

Slot Parser::fresh_variable() {
  if (query_.variables.size() == most_variables)
    tokens_.fail_at(
        tokens_.peek().offset,
        fmt::format("the query has more than {} variables, which is the limit", with_commas(most_variables)));
  query_.variables.emplace_back();
  return {static_cast<Variable>(query_.variables.size() - 1), true};
}

Slot Parser::variable_called(const std::string& name) {
  const auto index =
      static_cast<Variable>(std::ranges::find(query_.variables, name) - query_.variables.begin());
  if (index == query_.variables.size()) query_.variables[fresh_variable().index] = name;
  return {index, true};
}

Slot Parser::constant(const std::string& term) {
  const auto [place, is_new] = constant_places_.emplace(term, query_.constants.size());
  if (is_new) query_.constants.push_back(term);
  return {place->second, false};
}

Variable Parser::variable() {
  if (tokens_.peek().kind != Token::Kind::variable) tokens_.fail_expecting("a variable");
  return variable_called(tokens_.take().text).index;
}

bool Parser::is_at_variable() const {
  return tokens_.peek().kind == Token::Kind::variable || tokens_.peek().kind == Token::Kind::placeholder;
}

bool Parser::is_at_iri() const {
  return tokens_.peek().kind == Token::Kind::iri || tokens_.peek().kind == Token::Kind::prefixed_name;
}

Slot Parser::var_or_term(bool is_predicate) {
  if (tokens_.is_at("<<")) tokens_.refuse(tokens_.peek(), "a triple term of RDF 1.2");
  if (is_at_iri()) return {*query_.nodes.insert(constant('<' + iri() + '>').index).first, false};
  if (!is_at_variable()) return constant(literal());
  const Token token = tokens_.take();
  const Slot slot = variable_called(token.text);
  if (token.kind == Token::Kind::variable) return slot;
  if (!is_shape_) tokens_.fail_at(token.offset, "this placeholder makes it a shape, for `lodgraph workload`");
  query_.placeholders.push_back({slot.index, token.offset, token.size, is_predicate});
  return slot;
}

std::string Parser::iri() {
  if (!is_at_iri()) tokens_.fail_expecting("an IRI");
  const Token token = tokens_.take();
  if (token.kind == Token::Kind::iri) return resolved(base_, token.text);
  const std::size_t colon = token.text.find(':');
  const std::string prefix = token.text.substr(0, colon);
  if (const auto declared = query_.prefixes.find(prefix); declared != query_.prefixes.end())
    return declared->second + token.text.substr(colon + 1);
  const auto known = std::ranges::find(known_prefixes(), prefix, &KnownPrefix::name);
  tokens_.fail_at(token.offset, fmt::format("the prefix '{}:' is not declared{}", prefix,
                                            known == known_prefixes().end()
                                                ? ""
                                                : fmt::format("; add PREFIX {}: <{}>", prefix, known->iri)));
}

std::string Parser::literal() {
  const auto typed = [](const std::string& text, std::string_view type) {
    return fmt::format(R"("{}"^^<{}{}>)", text, xsd_namespace, type);
  };
  if (tokens_.is_at("true") || tokens_.is_at("false")) return typed(tokens_.take().text, "boolean");
  if (tokens_.peek().kind == Token::Kind::number) {
    const std::string text = tokens_.take().text;
    return typed(text, to_lower(text).contains('e') ? "double" : text.contains('.') ? "decimal" : "integer");
  }
  if (tokens_.peek().kind != Token::Kind::string) tokens_.fail_expecting("a variable or a term");
  const std::string text = tokens_.take().text;
  const std::string language = tokens_.peek().kind == Token::Kind::language ? tokens_.take().text : "";
  std::string term;
  append_literal(term, text, language, language.empty() && tokens_.accept("^^") ? '<' + iri() + '>' : "");
  return term;
}

}  // namespace lodgraph::query
