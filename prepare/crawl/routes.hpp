// Whether an IRI may be looked up, and where. All that the user allows, forbids and maps is decided here.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "prepare/crawl/web_document.hpp"
#include "prepare/crawl/web_options.hpp"

namespace lodgraph::web {

struct Want {
  Purpose purpose = Purpose::data;
  std::string iri;
  unsigned priority = 0;
  bool is_direct = false;        // no redirect or link of a header led here
  std::string trusted_origin{};  // of the mirror whose robots.txt this is
};

struct Route {
  std::string refusal;   // if there is one, the rest means nothing
  std::string scheme;    // of the location, in lower case
  std::string location;  // a URL, or the path of a file, a folder or an archive
  std::string member;    // the path within that folder or archive
  bool is_trusted = false;
  const Mapping* mapping = nullptr;

  // The IRI to which a redirect leads. A place in the same mirror stands for the IRI that is mapped to it.
  [[nodiscard]] std::string target_of(std::string_view redirect) const;
};

// Scheme, host and port in one spelling: in lower case, and without a default port.
std::string origin_of(std::string_view url);

class Router {
 public:
  explicit Router(const WebOptions& options);

  [[nodiscard]] Route route(const Want& want) const;
  // As text that differs whenever the routes may.
  [[nodiscard]] std::string rules() const;

 private:
  [[nodiscard]] std::string listed_against(const Want& want) const;
  [[nodiscard]] const Mapping* mapping_for(std::string_view iri) const;

  const WebOptions& options_;
  std::set<std::string, std::less<>> starts_;
  std::set<std::string> trusted_hosts_;
};

}  // namespace lodgraph::web
