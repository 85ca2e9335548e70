// The text of the literal that a JSON value becomes.
#pragma once

#include <string>
#include <string_view>

#include "prepare/rdf/jsonld/json.hpp"

namespace lodgraph::jsonld {

struct NumberForm {
  std::string text;
  bool is_double = false;  // otherwise an integer
};
// A whole number below 10²¹ is an integer unless `as_double`, however the JSON `source` spells it.
NumberForm number_form(std::string_view source, bool as_double);

// By RFC 8785.
std::string canonical_json(const Json& value);

}  // namespace lodgraph::jsonld
