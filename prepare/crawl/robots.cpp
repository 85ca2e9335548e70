#include "prepare/crawl/robots.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "runtime/text.hpp"
#include "runtime/url.hpp"

namespace lodgraph::web {
namespace {

// One spelling for each target: what is reserved stays as it is, encoded or not, and the rest is decoded. In a
// rule `*` and a last `$` have a meaning, so elsewhere they are encoded.
std::string normal_target(std::string_view text, bool is_rule) {
  const bool is_anchored = is_rule && text.ends_with('$');
  const std::string plain = percent_encoded(text.substr(0, text.size() - (is_anchored ? 1 : 0)),
                                            [&](char c) { return c == '$' || (c == '*' && !is_rule); });
  return percent_decoded(plain, ":/?#[]@!$&'()*+,;=%") + (is_anchored ? "$" : "");
}

// Each part between stars takes its earliest place, so nothing is tried twice.
bool matches_rule(std::string_view pattern, std::string_view target) {
  const bool is_anchored = pattern.ends_with('$');
  pattern.remove_suffix(is_anchored ? 1 : 0);
  for (bool is_first = true;; is_first = false) {
    const std::string_view part = pattern.substr(0, pattern.find('*'));
    const bool is_last = part.size() == pattern.size();
    if (is_last && is_anchored) return is_first ? target == part : target.ends_with(part);
    const std::size_t place =
        is_first && !target.starts_with(part) ? std::string_view::npos : target.find(part);
    if (place == std::string_view::npos || is_last) return place != std::string_view::npos;
    target.remove_prefix(place + part.size());
    pattern.remove_prefix(part.size() + 1);
  }
}

}  // namespace

void Robots::Group::add(std::string_view key, std::string_view value) {
  if (key == "crawl-delay") {
    double seconds = 0;
    std::from_chars(value.data(), value.data() + value.size(), seconds);
    delay_seconds = std::max(delay_seconds, seconds);
  } else if (!value.empty()) {
    rules.push_back({normal_target(value, true), key == "allow"});
  }
}

Robots::Robots(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  Group for_all;
  bool names_us = false;  // any group does
  bool is_for_us = false;
  bool is_for_all = false;
  bool is_among_rules = false;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    line = line.substr(0, line.find('#'));
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) continue;
    const std::string key = to_lower(trimmed(line.substr(0, colon)));
    const std::string_view value = trimmed(line.substr(colon + 1));
    if (key == "user-agent") {
      if (std::exchange(is_among_rules, false)) is_for_us = is_for_all = false;
      const std::string product = to_lower(value.substr(0, value.find_first_of("/ \t")));
      names_us |= is_for_us |= product == "lodgraph";
      is_for_all |= product == "*";
    } else if (is_one_of(key, {"allow", "disallow", "crawl-delay"})) {
      is_among_rules = true;
      if (is_for_us) group_.add(key, value);
      if (is_for_all) for_all.add(key, value);
    }
  }
  if (!names_us) group_ = std::move(for_all);
}

// The longest rule decides, and of two as long the one that allows.
bool Robots::allows(std::string_view target) const {
  const std::string normal = normal_target(target, false);
  std::pair<std::size_t, bool> best{0, true};
  for (const Rule& rule : group_.rules) {
    if (matches_rule(rule.pattern, normal)) best = std::max(best, {rule.pattern.size(), rule.allows});
  }
  return best.second;
}

}  // namespace lodgraph::web
