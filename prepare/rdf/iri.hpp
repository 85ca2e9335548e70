#pragma once

#include <string>
#include <string_view>

#include "prepare/rdf/byte_marks.hpp"
#include "runtime/url.hpp"

namespace lodgraph {

// What the grammars do not allow between < and >.
constexpr ByteSet illegal_in_iri("<>\"{}|^`\\", ' ' + 1);

// Percent-encodes the illegal characters, and says whether there were any. Throws a SyntaxError if `strict`,
// and for `<` or a line end, which mean that the IRI's end was missed.
bool mend_iri(std::string& iri, bool strict);

// A URL as a server may spell it, with what an IRI cannot hold percent-encoded.
std::string iri_from_url(std::string_view url);

// A file path as a relative reference, with all that would mean something else percent-encoded.
std::string path_as_reference(std::string_view path);

}  // namespace lodgraph
