#pragma once

#include <cstring>
#include <functional>
#include <string>
#include <string_view>

#include "runtime/text.hpp"

namespace lodgraph {

inline bool has_scheme(std::string_view iri) {
  if (iri.size() > 5 && std::memcmp(iri.data(), "http", 4) == 0 &&
      (iri[4] == ':' || (iri[4] == 's' && iri[5] == ':')))
    return true;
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

std::string percent_encoded(std::string_view text, const std::function<bool(char)>& needs_encoding);

// The escapes of the characters in `kept` stay, in upper case.
std::string percent_decoded(std::string_view text, std::string_view kept = {});

// Whether it starts with http://, https://, ftp:// or ftps://, in any case.
bool is_network_url(std::string_view text);

struct UrlParts {
  std::string host;  // in lower case, without user or port
  std::string_view authority;
  std::string_view path;
  std::string_view query;
};
UrlParts split_url(std::string_view url);

// For a URL that others will see: without its user and password.
std::string without_credentials(std::string_view url);

// Catalogs hold URLs with spaces, brackets and accents as people type them. The host is left as it is.
std::string encode_for_request(std::string_view url);

}  // namespace lodgraph
