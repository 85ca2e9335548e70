// Every measure. The registry drives selection, help, output and the catalog.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/value.hpp"

namespace lodgraph {

class Analysis;

struct Measure {
  std::string_view feature;  // empty: it comes with every feature
  std::string_view name;
  std::string_view definition;
  Value (*compute)(Analysis&);
  int version = 1;  // raise it when the value changes, and stored values become stale
};

// In the order of output.
std::span<const Measure> all_measures();
// A measure or a table.
const Measure& measure_named(std::string_view name);

}  // namespace lodgraph
