// Sizes, times and fractions as users type them. What makes no sense is a UsageError.
#pragma once

#include <string>

namespace lodgraph {

// 0.1 or 10%, above 0 and up to 1.
double parse_fraction(const std::string& text);

// These give a plain number, as the transform of an option.
std::string size_as_number(const std::string& text);  // 512M, 1.5G, 8GiB: powers of 1024
std::string time_as_number(const std::string& text);  // 500ms, 90, 90s, 1.5m, 2h, 1d, PT1H: in seconds
std::string time_or_zero_as_number(const std::string& text);
std::string fraction_as_number(const std::string& text);

}  // namespace lodgraph
