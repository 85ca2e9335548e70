#pragma once

#include <span>

#include "measures/registry.hpp"

namespace lodgraph {

// The distributions and the top lists that the report shows. Each value is a JSON array with an object a row.
std::span<const Measure> all_tables();

}  // namespace lodgraph
