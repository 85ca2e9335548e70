#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "prepare/rdf/byte_marks.hpp"
#include "runtime/text.hpp"

namespace lodgraph {

// What the grammars do not allow between < and >.
constexpr ByteSet illegal_in_iri("<>\"{}|^`\\", ' ' + 1);

inline bool has_scheme(std::string_view iri) {
  if (iri.starts_with("http:")) return true;
  if (iri.empty() || !is_letter(iri.front())) return false;
  for (const char c : iri) {
    if (!is_letter(c) && !is_digit(c) && c != '+' && c != '-' && c != '.') return c == ':';
  }
  return false;
}

// Appends `reference` resolved against the absolute `base`, by RFC 3986 section 5.2. One that has a scheme is
// appended as it is, since RDF compares IRIs as strings.
void append_resolved(std::string& out, std::string_view base, std::string_view reference);
std::string resolved(std::string_view base, std::string_view reference);

// Percent-encodes the illegal characters, and says whether there were any. Throws a SyntaxError if `strict`,
// and for `<` or a line end, which mean that the IRI's end was missed.
bool mend_iri(std::string& iri, bool strict);

// A file path as a relative reference, with all that would mean something else percent-encoded.
std::string path_as_reference(std::string_view path);

}  // namespace lodgraph
