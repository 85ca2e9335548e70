#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lodgraph::web {

// What a robots.txt says to lodgraph, by RFC 9309, and its Crawl-delay.
class Robots {
 public:
  explicit Robots(std::string_view text = {});

  // `target` is a URL's path and query.
  [[nodiscard]] bool allows(std::string_view target) const;
  [[nodiscard]] double delay_seconds() const { return group_.delay_seconds; }

 private:
  struct Rule {
    std::string pattern;
    bool allows;
  };
  struct Group {
    std::vector<Rule> rules;
    double delay_seconds = 0;

    void add(std::string_view key, std::string_view value);
  };

  Group group_;
};

}  // namespace lodgraph::web
