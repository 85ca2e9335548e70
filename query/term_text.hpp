// A term as a cell of results. An empty one is unbound.
#pragma once

#include <string>
#include <string_view>

#include "graph/vocabulary.hpp"

namespace lodgraph::query {

// A table's columns are as wide as its first rows need, up to this.
constexpr std::size_t widest_column = 60;

// With prefixes, and numbers bare.
std::string for_people(std::string_view term, const Prefixes& prefixes);
// Its value alone.
void append_csv_term(std::string& text, std::string_view term);
// As the W3C's results have it.
void append_json_term(std::string& text, std::string_view term);
// As in our records: a number, a boolean, null, or else a string with the term.
void append_json_value(std::string& text, std::string_view term);

}  // namespace lodgraph::query
