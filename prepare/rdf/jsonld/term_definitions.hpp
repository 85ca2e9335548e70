#pragma once

#include <functional>
#include <span>

#include "prepare/rdf/jsonld/context.hpp"

namespace lodgraph::jsonld {

struct TermRules {
  std::size_t& depth;          // how many definitions are under way, in all the contexts that led here
  bool are_protected = false;  // unless a term says otherwise
  bool may_override_protected = false;
  // Checks the @context of a term, and keeps it.
  std::function<std::shared_ptr<const StoredContext>(const Json&)> store_scoped;
};

// Adds the terms of one context object, which may refer to one another in any order. Of two members with one
// key the later counts.
void define_terms(Context& context, std::span<const Json* const> members, const TermRules& rules);

}  // namespace lodgraph::jsonld
