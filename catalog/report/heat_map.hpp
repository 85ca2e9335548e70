#pragma once

#include "catalog/report/correlation.hpp"
#include "catalog/report/html.hpp"

namespace lodgraph::report {

// The matrix as SVG, with a frame around each group and a colour scale.
Html heat_map(const Correlations& correlations);

}  // namespace lodgraph::report
