#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lodgraph {

struct ChartPoint {
  double x;
  double y;
};

struct LogLogChart {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<ChartPoint> points;  // those with a coordinate that is not positive are left out
};

// How every chart begins.
constexpr std::string_view svg_signature = R"(<svg xmlns="http://www.w3.org/2000/svg" class="lodgraph")";

// A scatter plot whose axes span whole decades, as a standalone SVG document.
std::string to_svg(const LogLogChart& chart);

}  // namespace lodgraph
