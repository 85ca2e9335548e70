#include "graph/term.hpp"

#include <algorithm>

#include "graph/vocabulary.hpp"

namespace lodgraph {
namespace {

std::size_t end_of_segment(std::string_view iri, std::size_t from) {
  return std::find_if(iri.begin() + from, iri.end(), [](char c) { return c == '/' || c == '#' || c == '?'; }) -
         iri.begin();
}

}  // namespace

LiteralParts parts_of_literal(std::string_view term) {
  const std::size_t quote = term.rfind('"');
  const std::string_view text = term.substr(1, quote - 1);
  const std::string_view suffix = term.substr(quote + 1);
  if (suffix.empty()) return {text, {}, xsd_string_term};
  if (suffix.front() == '@') return {text, suffix.substr(1), rdf_lang_string_term};
  return {text, {}, suffix.substr(2)};
}

std::string_view namespace_of(std::string_view iri) {
  const std::size_t site = site_of(iri).size();
  const std::size_t last = iri.find_last_of(iri.find("://") < site ? "/#" : "/#:");
  return last == std::string_view::npos || last < site ? iri : iri.substr(0, last + 1);
}

std::string_view site_of(std::string_view iri) {
  const std::size_t colon = iri.find(':');
  if (colon == std::string_view::npos) return {};
  if (iri.substr(colon).starts_with("://")) return iri.substr(0, end_of_segment(iri, colon + 3));
  const std::size_t second = iri.starts_with("urn:") ? iri.find(':', colon + 1) : std::string_view::npos;
  return iri.substr(0, second == std::string_view::npos ? colon : second);
}

std::string_view space_of(std::string_view iri) {
  const std::size_t site = site_of(iri).size();
  if (site == iri.size() || iri[site] != '/') return iri.substr(0, site + 1);
  const std::size_t end = end_of_segment(iri, site + 1);
  const bool is_folder = end + 1 < iri.size() && iri[end] == '/';
  return iri.substr(0, (is_folder ? end : site) + 1);
}

}  // namespace lodgraph
