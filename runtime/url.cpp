#include "runtime/url.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace lodgraph {
namespace {

// Each part has its own delimiter, so an empty one is absent.
struct IriParts {
  std::string_view scheme;
  std::string_view authority;
  std::string_view path;
  std::string_view query;
  std::string_view fragment;
};

IriParts split_iri(std::string_view iri) {
  const auto take_until = [&](std::size_t end) {
    const std::string_view part = iri.substr(0, end);
    iri.remove_prefix(part.size());
    return part;
  };
  IriParts parts;
  if (has_scheme(iri)) parts.scheme = take_until(iri.find(':') + 1);
  if (iri.starts_with("//")) parts.authority = take_until(iri.find_first_of("/?#", 2));
  parts.path = take_until(iri.find_first_of("?#"));
  parts.query = take_until(iri.find('#'));
  parts.fragment = iri;
  return parts;
}

void append_without_dot_segments(std::string& out, std::string_view path) {
  const std::size_t start = out.size();
  while (!path.empty()) {
    const std::string_view segment = path.substr(0, path.find('/', 1));  // with the slash before it
    path.remove_prefix(segment.size());
    if (segment == "." || segment == "..") {
      path.remove_prefix(std::min<std::size_t>(1, path.size()));
    } else if (segment == "/." || segment == "/..") {
      const std::size_t slash = out.rfind('/');
      if (segment == "/..") out.resize(slash == std::string::npos ? start : std::max(start, slash));
      if (path.empty()) out += '/';
    } else {
      out += segment;
    }
  }
}

}  // namespace

void append_resolved(std::string& out, std::string_view base, std::string_view reference) {
  if (has_scheme(reference)) {
    out += reference;
    return;
  }
  const IriParts from = split_iri(base);
  const IriParts to = split_iri(reference);
  const bool keeps_path = to.authority.empty() && to.path.empty();
  out += from.scheme;
  out += to.authority.empty() ? from.authority : to.authority;
  if (keeps_path) {
    out += from.path;
  } else if (!to.authority.empty() || to.path.starts_with('/')) {
    append_without_dot_segments(out, to.path);
  } else {
    const bool has_no_path = !from.authority.empty() && from.path.empty();
    std::string merged(has_no_path ? "/" : from.path.substr(0, from.path.rfind('/') + 1));
    append_without_dot_segments(out, merged.append(to.path));
  }
  out += keeps_path && to.query.empty() ? from.query : to.query;
  out += to.fragment;
}

std::string resolved(std::string_view base, std::string_view reference) {
  std::string iri;
  append_resolved(iri, base, reference);
  return iri;
}

std::string percent_encoded(std::string_view text, const std::function<bool(char)>& needs_encoding) {
  std::string encoded;
  for (const char c : text) {
    if (needs_encoding(c)) {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    } else {
      encoded += c;
    }
  }
  return encoded;
}

std::string percent_decoded(std::string_view text, std::string_view kept) {
  std::string decoded;
  while (!text.empty()) {
    unsigned char value = 0;
    const bool is_escape = text.size() >= 3 && text.front() == '%' &&
                           std::from_chars(&text[1], text.data() + 3, value, 16).ptr == text.data() + 3;
    const char c = is_escape ? static_cast<char>(value) : text.front();
    decoded += is_escape && kept.contains(c) ? fmt::format("%{:02X}", value) : std::string(1, c);
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return decoded;
}

bool is_network_url(std::string_view text) {
  const IriParts parts = split_iri(text);
  return is_one_of(to_lower(parts.scheme), {"http:", "https:", "ftp:", "ftps:"}) && parts.authority.size() > 2;
}

UrlParts split_url(std::string_view url) {
  const IriParts parts = split_iri(url);
  const std::string_view host = parts.authority.substr(parts.authority.find_last_of("/@") + 1);
  return {to_lower(host.substr(0, host.find(':', host.starts_with('[') ? host.find(']') : 0))), parts.authority,
          parts.path, parts.query};
}

std::string without_credentials(std::string_view url) {
  const std::string_view authority = split_url(url).authority;
  const std::size_t at = authority.rfind('@');
  if (at == std::string_view::npos) return std::string(url);
  return std::string(url).erase(authority.data() - url.data() + 2, at - 1);  // the authority begins with //
}

std::string encode_for_request(std::string_view url) {
  const IriParts parts = split_iri(url);
  const std::size_t path = parts.scheme.size() + parts.authority.size();
  const auto is_illegal = [](char c) { return !is_ascii(c) || c <= ' ' || "\"<>\\^`{|}\x7F"sv.contains(c); };
  return std::string(url.substr(0, path)) + percent_encoded(url.substr(path), is_illegal);
}

}  // namespace lodgraph
