#include "measures/registry.hpp"

#include <algorithm>

#include "measures/families.hpp"
#include "measures/tables.hpp"
#include "runtime/error.hpp"

namespace lodgraph {

std::span<const Measure> all_measures() {
  static const std::vector<Measure> measures = [] {
    std::vector<Measure> all;
    for (const std::span<const Measure> family : {core_measures(), topology_measures(), rdf_measures()})
      all.append_range(family);
    return all;
  }();
  return measures;
}

const Measure& measure_named(std::string_view name) {
  for (const std::span<const Measure> rows : {all_measures(), all_tables()}) {
    if (const auto row = std::ranges::find(rows, name, &Measure::name); row != rows.end()) return *row;
  }
  fail("there is no measure '{}'", name);
}

}  // namespace lodgraph
