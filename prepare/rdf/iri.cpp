#include "prepare/rdf/iri.hpp"

#include <algorithm>

#include "prepare/rdf/fault.hpp"

namespace lodgraph {

bool mend_iri(std::string& iri, bool strict) {
  if (!holds_any(iri, illegal_in_iri)) return false;
  const auto is_illegal = [](char c) { return illegal_in_iri.contains(c); };
  const std::size_t never_mended = iri.find_first_of("<\r\n");
  if (strict || never_mended != std::string::npos) {
    const char c = strict ? *std::ranges::find_if(iri, is_illegal) : iri[never_mended];
    fail<SyntaxError>("the IRI <{}> holds the illegal character '{}'", excerpt(iri), printable({&c, 1}));
  }
  iri = percent_encoded(iri, is_illegal);
  return true;
}

std::string iri_from_url(std::string_view url) {
  const bool is_text = is_utf8(url);
  return percent_encoded(url, [&](char c) { return illegal_in_iri.contains(c) || (!is_text && !is_ascii(c)); });
}

std::string path_as_reference(std::string_view path) {
  const bool is_text = is_utf8(path);
  return percent_encoded(path, [&](char c) {
    return illegal_in_iri.contains(c) || "%#?:[]\x7F"sv.contains(c) || (!is_text && !is_ascii(c));
  });
}

}  // namespace lodgraph
