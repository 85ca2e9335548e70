#pragma once

#include <string>
#include <string_view>

#include "graph/vocabulary.hpp"
#include "query/sparql/algebra.hpp"

namespace lodgraph::query {

struct QueryText {
  std::string_view text;
  std::string name;  // for messages
  std::string base;
  bool is_shape = false;  // then it may have placeholders
};

// The subset of SPARQL 1.1 that docs/query.md states. Anything else is an Error with its line and column.
Query parse_query(const QueryText& source);

struct ParsedPath {
  Path path;
  std::vector<std::string> constants;
};

// A property path alone, with the known prefixes beside its own.
ParsedPath parse_path(std::string_view text, const std::string& name, const Prefixes& own_prefixes);

}  // namespace lodgraph::query
