#include "measures/rdf/literals.hpp"

#include "graph/term.hpp"
#include "runtime/tally.hpp"

namespace lodgraph {

LiteralCensus count_literals(const TermList& terms, std::span<const std::uint64_t> in_degrees) {
  Tally<std::string_view> languages;
  Tally<std::string_view> datatypes;
  parallel_ranges(terms.size(), [&](std::uint64_t begin, std::uint64_t end) {
    auto& of_language = languages.of_this_thread();
    auto& of_datatype = datatypes.of_this_thread();
    terms.for_each(begin, end, [&](std::uint64_t vertex, std::string_view term) {
      if (!is_literal(term)) return;
      const LiteralParts parts = parts_of_literal(term);
      of_datatype[parts.datatype] += in_degrees[vertex];
      if (!parts.language.empty()) of_language[parts.language] += in_degrees[vertex];
    });
  });
  return {largest_first(languages.totals()), largest_first(datatypes.totals())};
}

}  // namespace lodgraph
