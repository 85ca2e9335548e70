#include "prepare/crawl/headers.hpp"

#include <algorithm>
#include <map>

#include "runtime/text.hpp"

namespace lodgraph::web {
namespace {

std::string_view take_before_any(std::string_view& rest, std::string_view ends) {
  const std::string_view part = rest.substr(0, rest.find_first_of(ends));
  rest.remove_prefix(part.size());
  return trimmed(part);
}

std::string take_parameter_value(std::string_view& rest) {
  rest = trimmed(rest);
  if (!rest.starts_with('"')) return std::string(take_before_any(rest, ";,"));
  std::string value;
  for (rest.remove_prefix(1); !rest.empty() && rest.front() != '"'; rest.remove_prefix(1)) {
    if (rest.front() == '\\' && rest.size() > 1) rest.remove_prefix(1);
    value += rest.front();
  }
  return value;
}

// Up to the comma that ends them. The first of a name counts.
std::map<std::string, std::string> take_parameters(std::string_view& rest) {
  std::map<std::string, std::string> parameters;
  for (take_before_any(rest, ";,"); rest.starts_with(';'); take_before_any(rest, ";,")) {
    rest.remove_prefix(1);
    const std::string name = to_lower(take_before_any(rest, "=;,"));
    if (!rest.starts_with('=')) continue;
    rest.remove_prefix(1);
    parameters.emplace(name, take_parameter_value(rest));
  }
  return parameters;
}

}  // namespace

ContentType parse_content_type(std::string_view value) {
  return {to_lower(take_before_any(value, ";,")), to_lower(take_parameters(value)["charset"])};
}

bool WebLink::has_relation(std::string_view relation) const {
  std::string words = ' ' + to_lower(relations) + ' ';
  std::ranges::replace_if(words, is_space, ' ');
  return words.contains(' ' + std::string(relation) + ' ');
}

std::vector<WebLink> parse_links(std::string_view value) {
  std::vector<WebLink> links;
  for (take_before_any(value, "<"); !value.empty(); take_before_any(value, "<")) {
    value.remove_prefix(1);
    const std::string_view target = take_before_any(value, ">");
    std::map<std::string, std::string> parameters = take_parameters(value);
    if (!parameters.contains("anchor"))
      links.push_back({std::string(target), parameters["rel"], parameters["type"]});
  }
  return links;
}

}  // namespace lodgraph::web
