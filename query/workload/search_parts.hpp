// One solution of a shape does not bind the placeholders in its other branches of a UNION, in a MINUS, in an
// EXISTS or in a comparison. So the search takes a shape apart.
#pragma once

#include "query/sparql/algebra.hpp"

namespace lodgraph::query {

struct SearchParts {
  // To be matched in turn. A solution of each can bind all of its placeholders.
  std::vector<Group> groups;
  // A placeholder that is only in a filter, and a variable of that filter whose value it takes.
  std::map<Variable, Variable> models;
};

Variables placeholders_of(const Query& shape);
SearchParts search_parts(const Query& shape);

}  // namespace lodgraph::query
