#include "graph/vocabulary.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "graph/term.hpp"
#include "runtime/error.hpp"
#include "runtime/url.hpp"

namespace lodgraph {
namespace {

constexpr auto prefixes = std::to_array<KnownPrefix>({
    {"rdf", rdf_namespace},
    {"rdfs", "http://www.w3.org/2000/01/rdf-schema#"},
    {"owl", "http://www.w3.org/2002/07/owl#"},
    {"xsd", "http://www.w3.org/2001/XMLSchema#"},
    {"dbo", "http://dbpedia.org/ontology/"},
    {"dbr", "http://dbpedia.org/resource/"},
    {"dbp", "http://dbpedia.org/property/"},
    {"dbpedia", "http://dbpedia.org/resource/"},
    {"dbpedia-owl", "http://dbpedia.org/ontology/"},
    {"dbpprop", "http://dbpedia.org/property/"},
    {"dc", "http://purl.org/dc/elements/1.1/"},
    {"dcat", "http://www.w3.org/ns/dcat#"},
    {"dcterms", "http://purl.org/dc/terms/"},
    {"dct", "http://purl.org/dc/terms/"},
    {"exif", "http://www.w3.org/2003/12/exif/ns#"},
    {"foaf", "http://xmlns.com/foaf/0.1/"},
    {"geo", "http://www.w3.org/2003/01/geo/wgs84_pos#"},
    {"prov", "http://www.w3.org/ns/prov#"},
    {"qb", "http://purl.org/linked-data/cube#"},
    {"schema", "http://schema.org/"},
    {"skos", "http://www.w3.org/2004/02/skos/core#"},
    {"void", "http://rdfs.org/ns/void#"},
    {"wd", "http://www.wikidata.org/entity/"},
    {"wdt", "http://www.wikidata.org/prop/direct/"},
});

}  // namespace

std::span<const KnownPrefix> known_prefixes() { return prefixes; }

std::string abbreviated(std::string_view term, const Prefixes& own) {
  if (term.ends_with('>') && is_iri(term)) {
    const std::string_view iri = iri_of(term);
    for (const auto& [name, start] : own) {
      if (start == namespace_of(iri)) return fmt::format("{}:{}", name, iri.substr(start.size()));
    }
    const auto* const prefix = std::ranges::find(prefixes, namespace_of(iri), &KnownPrefix::iri);
    if (prefix != prefixes.end()) return fmt::format("{}:{}", prefix->name, iri.substr(prefix->iri.size()));
  }
  return std::string(term);
}

std::string term_of_typed_iri(std::string_view typed, const Prefixes& own) {
  typed = trimmed(typed);
  if (const auto prefix = own.find(std::string(typed.substr(0, typed.find(':'))));
      prefix != own.end() && typed.contains(':'))
    return term_of_typed_iri(fmt::format("<{}{}>", prefix->second, typed.substr(prefix->first.size() + 1)));
  if (typed == "a") return std::string(rdf_type_term);
  const bool is_bracketed = typed.starts_with('<') && typed.ends_with('>');
  const std::string_view iri = is_bracketed ? iri_of(typed) : typed;
  if (!has_scheme(iri) || !is_utf8(iri) ||
      std::ranges::any_of(iri, [](char c) { return is_ascii(c) && (c <= ' ' || "<>\"{}|^`\\"sv.contains(c)); }))
    fail<UsageError>("'{}' is not an IRI, such as rdf:type or http://example.org/p", printable(typed));
  const std::size_t colon = iri.find(':');
  const std::string name = to_lower(iri.substr(0, colon));
  if (is_bracketed || iri.substr(colon).starts_with(":/") || is_one_of(name, {"urn", "mailto", "tag", "info"}))
    return fmt::format("<{}>", iri);
  const auto* const prefix = std::ranges::find(prefixes, name, &KnownPrefix::name);
  if (prefix != prefixes.end()) return fmt::format("<{}{}>", prefix->iri, iri.substr(colon + 1));
  std::vector<std::string> names(prefixes.size());
  std::ranges::transform(prefixes, names.begin(), &KnownPrefix::name);
  fail<UsageError>("'{}' has no known prefix, so write the whole IRI, in <brackets>{}", printable(typed),
                   did_you_mean(name, names));
}

std::vector<std::string> terms_of_typed_iris(const std::vector<std::string>& typed, const Prefixes& own) {
  std::vector<std::string> terms;
  std::set<std::string> seen;
  for (const std::string& one : typed) {
    if (const auto [term, is_new] = seen.insert(term_of_typed_iri(one, own)); is_new) terms.push_back(*term);
  }
  return terms;
}

}  // namespace lodgraph
