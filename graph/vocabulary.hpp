// Terms and prefixes that everybody knows.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lodgraph {

constexpr std::string_view rdf_namespace = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
constexpr std::string_view rdf_type_term = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>";
constexpr std::string_view rdf_lang_string_term = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#langString>";
constexpr std::string_view xsd_string_term = "<http://www.w3.org/2001/XMLSchema#string>";

struct KnownPrefix {
  std::string_view name;
  std::string_view iri;
};
std::span<const KnownPrefix> known_prefixes();

// The user's own, by name. They go before the known ones.
using Prefixes = std::map<std::string, std::string>;

// rdf:type for a term in a known namespace. Any other term stays as it is.
std::string abbreviated(std::string_view term, const Prefixes& own = {});

// The term that a user means by <IRI>, a bare IRI, a name with a known prefix, or `a`. Otherwise a UsageError.
std::string term_of_typed_iri(std::string_view typed, const Prefixes& own = {});
// Each once, in their order.
std::vector<std::string> terms_of_typed_iris(const std::vector<std::string>& typed, const Prefixes& own);

}  // namespace lodgraph
