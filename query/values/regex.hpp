// XPath's regular expressions, on PCRE2. No other file uses that library.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lodgraph::query {

// Both give nothing for a pattern or flags that are not valid. Each thread keeps the patterns that it has
// compiled.
std::optional<bool> regex_matches(std::string_view text, const std::string& pattern, const std::string& flags);
std::optional<std::string> regex_replaced(std::string_view text, const std::string& pattern,
                                          std::string_view replacement, const std::string& flags);

}  // namespace lodgraph::query
