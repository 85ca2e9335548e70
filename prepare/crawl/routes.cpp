#include "prepare/crawl/routes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "prepare/rdf/iri.hpp"
#include "prepare/unpack/packaging.hpp"

namespace lodgraph::web {
namespace {

constexpr std::size_t longest_url = 8000;  // which RFC 9110 asks servers to take

Route refused(std::string reason) {
  Route route;
  route.refusal = std::move(reason);
  return route;
}

std::string with_plain_origin(std::string_view iri) {
  if (!is_network_url(iri)) return std::string(iri);
  return origin_of(iri).append(iri.substr(iri.find(':') + 1 + split_url(iri).authority.size()));
}

// As it is spelled, or as the same request is usually spelled.
bool starts_with_any(std::string_view iri, const std::vector<std::string>& prefixes) {
  if (prefixes.empty()) return false;
  const std::string plain = with_plain_origin(iri);
  return std::ranges::any_of(prefixes, [&](const std::string& prefix) {
    return iri.starts_with(document_of(prefix)) || plain.starts_with(document_of(prefix));
  });
}

// A server, or the file system, would take such a segment for the folder above.
bool climbs(std::string_view reference) {
  std::string path = '/' + percent_decoded(reference.substr(0, reference.find('?'))) + '/';
  std::ranges::replace(path, '\\', '/');
  return path.contains("/../") || path.contains("/..;") || path.contains('\0');
}

// No two parsers of URLs can then disagree on the host.
bool has_plain_authority(std::string_view url) {
  const std::string_view authority = split_url(url).authority;
  return authority.size() > 2 && authority.find_first_of("@\\%") == std::string_view::npos;
}

Route route_by(const Mapping& mapping, std::string_view iri) {
  const std::string_view rest = iri.substr(mapping.prefix.size());
  if (climbs(rest)) return refused("it leads out of the place that --map names");
  if (!is_network_url(mapping.location))
    return {{}, "file", mapping.location, percent_decoded(rest), true, &mapping};
  const std::string location = mapping.location + std::string(rest);
  if (origin_of(location) != origin_of(mapping.location))
    return refused("it leads out of the place that --map names");
  return {{}, to_lower(location.substr(0, location.find(':'))), location, {}, true, &mapping};
}

}  // namespace

std::string origin_of(std::string_view url) {
  const std::string scheme = to_lower(url.substr(0, url.find(':') + 1));
  std::string authority = to_lower(split_url(url).authority);
  if ((scheme == "http:" && authority.ends_with(":80")) || (scheme == "https:" && authority.ends_with(":443")))
    authority.resize(authority.rfind(':'));
  return scheme + authority;
}

std::string Route::target_of(std::string_view redirect) const {
  std::string target = iri_from_url(document_of(resolved(location, redirect)));
  if (mapping != nullptr && target.starts_with(mapping->location) && origin_of(target) == origin_of(location))
    target.replace(0, mapping->location.size(), mapping->prefix);
  return target;
}

Router::Router(const WebOptions& options) : options_(options) {
  for (const std::string& host : options.allowed_hosts) trusted_hosts_.insert(host);
  for (const std::string& iri : options.starts) {
    starts_.emplace(document_of(iri));
    if (mapping_for(iri) == nullptr) trusted_hosts_.insert(split_url(iri).host);
  }
}

const Mapping* Router::mapping_for(std::string_view iri) const {
  const Mapping* best = nullptr;
  for (const Mapping& mapping : options_.mappings) {
    if (iri.starts_with(mapping.prefix) && (best == nullptr || mapping.prefix.size() >= best->prefix.size()))
      best = &mapping;
  }
  return best;
}

// --only-prefix chooses data, and the context without which that cannot be read often lies on another site.
std::string Router::listed_against(const Want& want) const {
  const std::string& iri = want.iri;
  if (starts_with_any(iri, options_.skipped_prefixes)) return "--skip-prefix leaves it out";
  if (want.purpose == Purpose::data && !options_.allowed_prefixes.empty() &&
      !starts_with_any(iri, options_.allowed_prefixes))
    return "--only-prefix leaves it out";
  const std::string path = to_lower(split_url(iri).path);
  const auto ends_path = [&](const std::string& extension) { return path.ends_with('.' + extension); };
  return std::ranges::any_of(options_.skipped_extensions, ends_path) ? "--skip-extension leaves it out" : "";
}

std::string Router::rules() const {
  std::string text =
      fmt::format("{}\n{}\n{}\n{}", fmt::join(trusted_hosts_, " "), fmt::join(options_.skipped_prefixes, " "),
                  fmt::join(options_.allowed_prefixes, " "), fmt::join(options_.skipped_extensions, " "));
  for (const auto& [prefix, location] : options_.mappings) text += fmt::format("\n{} {}", prefix, location);
  return text;
}

Route Router::route(const Want& want) const {
  const std::string& iri = want.iri;
  if (iri.size() > longest_url)
    return refused(fmt::format("it is longer than {} bytes", with_commas(longest_url)));
  if (want.purpose != Purpose::robots) {
    if (std::string reason = listed_against(want); !reason.empty()) return refused(std::move(reason));
    if (const Mapping* const mapping = mapping_for(iri)) return route_by(*mapping, iri);
  }
  const std::string scheme = to_lower(iri.substr(0, iri.find(':')));
  const UrlParts parts = split_url(iri);
  if (scheme == "file") {
    if (!want.is_direct || !starts_.contains(iri)) return refused("a local file is read only if you name it");
    return {{}, scheme, percent_decoded(parts.path), {}, true};
  }
  if (is_network_url(iri) && !has_plain_authority(iri))
    return refused("it has more than a host and a port before its path");
  return {{}, scheme, iri, {}, trusted_hosts_.contains(parts.host) || origin_of(iri) == want.trusted_origin};
}

}  // namespace lodgraph::web
