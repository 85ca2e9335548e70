// The values of HTTP's Content-Type and Link headers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lodgraph::web {

// Both in lower case.
struct ContentType {
  std::string media_type;
  std::string charset;
};
ContentType parse_content_type(std::string_view value);

// Of a header, or of an HTML page.
struct WebLink {
  std::string target;     // as it is written
  std::string relations;  // with spaces between them
  std::string type;

  [[nodiscard]] bool has_relation(std::string_view relation) const;
};
// By RFC 8288. A link with an anchor is about something else, and is left out.
std::vector<WebLink> parse_links(std::string_view value);

}  // namespace lodgraph::web
