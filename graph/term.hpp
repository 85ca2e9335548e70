// The parts of a term in N-Triples spelling.
#pragma once

#include <string_view>

namespace lodgraph {

constexpr bool is_iri(std::string_view term) { return term.front() == '<'; }
constexpr bool is_literal(std::string_view term) { return term.front() == '"'; }
constexpr bool is_blank_node(std::string_view term) { return term.front() == '_'; }

// Without the brackets.
constexpr std::string_view iri_of(std::string_view term) { return term.substr(1, term.size() - 2); }

struct LiteralParts {
  std::string_view text;      // still escaped
  std::string_view language;  // may be empty
  std::string_view datatype;  // a term; rdf:langString or xsd:string where none is spelled
};
LiteralParts parts_of_literal(std::string_view term);

// These take an IRI and return a start of it.

// Up to its last `/`, `#` or `:`.
std::string_view namespace_of(std::string_view iri);
// The scheme and the authority, as in http://dbpedia.org. Without an authority: urn:isbn, mailto.
std::string_view site_of(std::string_view iri);
// The site and the first folder of the path, as in http://dbpedia.org/resource/. Unlike the namespace it does
// not change with each thing that is named, as that of .../person/7#me does.
std::string_view space_of(std::string_view iri);

}  // namespace lodgraph
