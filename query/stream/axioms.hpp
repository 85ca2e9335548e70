#pragma once

#include <string>
#include <vector>

#include "prepare/rdf/reader.hpp"

namespace lodgraph::query {

constexpr std::size_t longest_chain = 100;

struct PropertyExpression {
  std::string property;  // a term
  bool is_inverse = false;

  [[nodiscard]] PropertyExpression inverse() const { return {property, !is_inverse}; }
};

// Each kind of axiom that is supported comes down to one of these three.
struct Axioms {
  // A chain of one is a subproperty, and p, p implies p makes p transitive.
  struct Chain {
    std::vector<PropertyExpression> steps;
    PropertyExpression implied;
  };
  // A range is the domain of the inverse.
  struct Domain {
    PropertyExpression property;
    std::string type;
  };
  struct Subclass {
    std::string part;
    std::string whole;
  };

  std::vector<Chain> chains;
  std::vector<Domain> domains;
  std::vector<Subclass> subclasses;

  void add_subproperty(const PropertyExpression& part, const PropertyExpression& whole) {
    chains.push_back({{part}, whole});
  }
  void add_equivalence(const PropertyExpression& one, const PropertyExpression& other) {
    add_subproperty(one, other);
    add_subproperty(other, one);
  }
  void add_transitive(const PropertyExpression& property) {
    chains.push_back({{property, property}, property});
  }
};

// Adds those of an ontology in RDF. It notes how many others there are.
void read_axioms(const ReadRequest& request, Axioms& axioms, Reporter& reporter);

}  // namespace lodgraph::query
