#pragma once

#include "catalog/report/html.hpp"
#include "catalog/report/links.hpp"
#include "catalog/report/report.hpp"

namespace lodgraph::report {

// The cloud of the datasets, and the matrix of the entities that they share. Empty if that is not known.
Html overlap_body(const Report& report, Layout layout);

}  // namespace lodgraph::report
