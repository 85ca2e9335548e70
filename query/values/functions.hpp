// SPARQL's functions and operators that take all their arguments, and fail if any does.
#pragma once

#include <span>
#include <string_view>

#include "query/values/datum.hpp"

namespace lodgraph::query {

using Arguments = std::span<const Datum>;

struct Function {
  std::string_view name;  // in lower case
  std::size_t fewest;
  std::size_t most;
  Datum (*apply)(Arguments);
};

// Null if there is none. `iri` takes the base as its second argument, and `(cast)` the name of a type.
const Function* function_named(std::string_view name);

}  // namespace lodgraph::query
