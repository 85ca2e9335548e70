#pragma once

#include <array>
#include <string>
#include <string_view>

#include "measures/analysis.hpp"

namespace lodgraph {

struct Plot {
  std::string_view file_name;
  std::string (*draw)(Analysis& analysis, std::string_view dataset);  // as SVG
};

// Log-log plots of the distributions of degree, in-degree and PageRank.
extern const std::array<Plot, 3> all_plots;
constexpr int plots_version = 1;

// A view's plots lie beside those of the whole graph, with a hash of the view in their names.
std::string file_name_of(const Plot& plot, const ViewFilter& view);

}  // namespace lodgraph
