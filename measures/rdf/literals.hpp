#pragma once

#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "graph/term_list.hpp"

namespace lodgraph {

// The triples whose object has each, the commonest first.
struct LiteralCensus {
  std::vector<std::pair<std::string_view, std::uint64_t>> languages;
  std::vector<std::pair<std::string_view, std::uint64_t>> datatypes;
};

LiteralCensus count_literals(const TermList& terms, std::span<const std::uint64_t> in_degrees);

}  // namespace lodgraph
