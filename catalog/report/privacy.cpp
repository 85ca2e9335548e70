#include "catalog/report/privacy.hpp"

#include <algorithm>
#include <functional>

#include "runtime/file.hpp"
#include "runtime/text.hpp"
#include "runtime/url.hpp"

namespace lodgraph::report {
namespace {

// Keys go by any name, so the parameters that may be shown are listed, and not those that may not.
std::string public_parameter(std::string_view parameter) {
  const std::size_t equals = parameter.find('=');
  const std::string name = to_lower(parameter.substr(0, equals));
  if (is_one_of(name, {"", "dataset", "dl", "download", "file", "filename", "format", "graph", "id", "lang",
                       "name", "output", "page", "query", "raw", "title", "type", "version"}))
    return std::string(parameter);
  return std::string(parameter.substr(0, equals + 1)).append(withheld);
}

std::string public_url(std::string_view url) {
  const std::string_view query = split_url(url).query;
  if (query.empty()) return without_credentials(url);
  const std::size_t start = url.find('?');
  std::string shown = without_credentials(url.substr(0, start));
  for (std::string_view rest = query; !rest.empty();) {
    const std::string_view parameter = rest.substr(1, rest.find('&', 1) - 1);
    shown.append(1, rest.front()).append(public_parameter(parameter));
    rest.remove_prefix(parameter.size() + 1);
  }
  return shown.append(url.substr(start + query.size()));
}

// Each URL is handed over from its `//` on.
std::string with_public_urls(std::string_view text, const std::function<bool(std::string_view)>& is_private) {
  std::string shown;
  for (std::size_t colon = text.find("://"); colon != std::string_view::npos; colon = text.find("://")) {
    shown += text.substr(0, colon + 1);
    text.remove_prefix(colon + 1);
    std::string_view url = text.substr(0, text.find_first_of(" \t\r\n<>\"\\"));
    url = url.substr(0, url.find_last_not_of(":;,)'") + 1);
    shown += is_private(url) ? public_url(url) : std::string(url);
    text.remove_prefix(url.size());
  }
  return shown.append(text);
}

std::string with_public_urls(std::string_view text) {
  return with_public_urls(text, [](std::string_view) { return true; });
}

// `text` begins with a path. That may have spaces, so it is taken to run up to the colon that ends a place in a
// message. What follows the name of a source is a path inside the dataset, and stays.
std::size_t length_of_folders(std::string_view text, const std::vector<Origin>& origins) {
  const std::string_view path = text.substr(0, std::min(text.find(": "), text.find(" /")));
  for (const Origin& origin : origins) {
    const std::size_t source = path.rfind('/' + origin.place + '/');
    if (source != std::string_view::npos) return source + 1;
  }
  return path.rfind('/', path.find_last_not_of('/')) + 1;
}

bool starts_with_path(std::string_view text) {
  return (text.size() > 1 && text.front() == '/' && !is_space(text[1])) || text.starts_with("file:/");
}

std::string public_message(std::string_view message, const std::vector<Origin>& origins) {
  std::string shown;
  while (!message.empty()) {
    const bool starts_word = shown.empty() || " '\"`(="sv.contains(shown.back());
    if (starts_word && starts_with_path(message)) message.remove_prefix(length_of_folders(message, origins));
    shown += message.substr(0, 1);
    message.remove_prefix(std::min<std::size_t>(1, message.size()));
  }
  return with_public_urls(shown);
}

std::string public_place(const std::string& place) {
  if (starts_with_path(place)) return last_part_of(place);
  return is_network_url(place) ? public_url(place) : with_public_urls(place);
}

}  // namespace

std::string without_inherited_credentials(std::string_view text, const std::vector<Origin>& origins) {
  std::vector<UrlParts> bases;
  for (const Origin& origin : origins) {
    if (is_network_url(origin.place) && public_url(origin.place) != origin.place)
      bases.push_back(split_url(origin.place));
  }
  if (bases.empty()) return std::string(text);
  return with_public_urls(text, [&](std::string_view url) {
    const UrlParts parts = split_url(url);
    return std::ranges::any_of(bases, [&](const UrlParts& base) {
      return parts.host == base.host && (parts.authority.contains('@') || parts.path == base.path);
    });
  });
}

Profile publishable(Profile profile) {
  for (auto& [name, rows] : profile.tables) rows = without_inherited_credentials(rows, profile.origins);
  for (auto& [name, value] : profile.values) {
    if (auto* term = std::get_if<std::string>(&value))
      *term = without_inherited_credentials(*term, profile.origins);
  }
  for (Origin& origin : profile.origins) origin.place = public_place(origin.place);
  profile.about.homepage = public_place(profile.about.homepage);
  profile.about.licence = public_place(profile.about.licence);
  for (Failure& failure : profile.failures) failure.message = public_message(failure.message, profile.origins);
  if (!profile.reading) return profile;
  profile.reading->flags = public_message(profile.reading->flags, {});
  // The rest of such a line quotes the dump, whose slashes are no paths.
  for (std::string& line : profile.reading->first_rejections)
    line = with_public_urls(line.substr(starts_with_path(line) ? length_of_folders(line, profile.origins) : 0));
  return profile;
}

}  // namespace lodgraph::report
