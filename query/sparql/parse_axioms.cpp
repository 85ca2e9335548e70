// The axioms before an RSP-QL query, in OWL 2's functional syntax.
#include "query/sparql/parser.hpp"
#include "runtime/text.hpp"

namespace lodgraph::query {

bool Parser::axiom(Axioms& axioms) {
  const Token name = tokens_.peek();
  if (name.kind != Token::Kind::word ||
      is_one_of(name.text, {"register", "select", "construct", "ask", "describe"}))
    return false;
  const Nesting nesting(*this);
  tokens_.take();
  if (!tokens_.accept("("))
    tokens_.fail_at(name.offset, fmt::format("expected an axiom, REGISTER, SELECT or CONSTRUCT, and found '{}'",
                                             excerpt(tokens_.source_of(name), 40)));
  while (tokens_.accept("annotation")) skip_arguments(0);
  if (is_one_of(name.text, {"declaration", "annotation", "annotationassertion"})) {
    skip_arguments(1);
    return true;
  }
  if (name.text == "ontology") {
    while (is_at_iri()) iri();
    while (axiom(axioms)) {
    }
  } else if (!property_axiom(name.text, axioms) && !class_axiom(name.text, axioms)) {
    tokens_.refuse(name, fmt::format("the axiom {}", tokens_.source_of(name)));
  }
  tokens_.expect(")");
  return true;
}

// Up to the bracket that closes the `open` ones, or else that which comes next.
void Parser::skip_arguments(std::size_t open) {
  do {
    if (tokens_.peek().kind == Token::Kind::end || (open == 0 && !tokens_.is_at("(")))
      tokens_.fail_expecting("a bracket");
    open += tokens_.is_at("(") ? 1 : tokens_.is_at(")") ? -1 : 0;
    tokens_.take();
  } while (open != 0);
}

bool Parser::property_axiom(std::string_view name, Axioms& axioms) {
  if (is_one_of(name, {"subobjectpropertyof", "subdatapropertyof"})) {
    std::vector<PropertyExpression> steps;
    const bool is_chain = tokens_.accept("objectpropertychain");
    if (is_chain) tokens_.expect("(");
    do {
      if (steps.size() == longest_chain)
        tokens_.fail_expecting(fmt::format("at most {} properties in a chain", longest_chain));
      steps.push_back(property_expression());
    } while (is_chain && !tokens_.accept(")"));
    axioms.chains.push_back({std::move(steps), property_expression()});
  } else if (is_one_of(name, {"equivalentobjectproperties", "equivalentdataproperties"})) {
    for (const PropertyExpression first = property_expression(); !tokens_.is_at(")");)
      axioms.add_equivalence(first, property_expression());
  } else if (name == "inverseobjectproperties") {
    const PropertyExpression first = property_expression();
    axioms.add_equivalence(first, property_expression().inverse());
  } else if (name == "symmetricobjectproperty") {
    const PropertyExpression property = property_expression();
    axioms.add_subproperty(property, property.inverse());
  } else if (name == "transitiveobjectproperty") {
    axioms.add_transitive(property_expression());
  } else {
    return false;
  }
  return true;
}

bool Parser::class_axiom(std::string_view name, Axioms& axioms) {
  if (is_one_of(name, {"objectpropertydomain", "datapropertydomain", "objectpropertyrange"})) {
    const PropertyExpression property = property_expression();
    axioms.domains.push_back({name.ends_with("range") ? property.inverse() : property, named_class()});
  } else if (name == "subclassof") {
    axioms.subclasses.push_back({named_class(), named_class()});
  } else if (name == "equivalentclasses") {
    for (const std::string first = named_class(); !tokens_.is_at(")");) {
      const std::string other = named_class();
      axioms.subclasses.insert(axioms.subclasses.end(), {{first, other}, {other, first}});
    }
  } else {
    return false;
  }
  return true;
}

PropertyExpression Parser::property_expression() {
  const bool is_inverse = tokens_.accept("objectinverseof");
  if (is_inverse) tokens_.expect("(");
  PropertyExpression property{'<' + iri() + '>', is_inverse};
  if (is_inverse) tokens_.expect(")");
  return property;
}

std::string Parser::named_class() {
  if (tokens_.peek().kind == Token::Kind::word)
    tokens_.refuse(tokens_.peek(), fmt::format("the class expression {}", tokens_.source_of(tokens_.peek())));
  return '<' + iri() + '>';
}

}  // namespace lodgraph::query
