#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lodgraph {

struct ChartPoint {
  double x;
  double y;
};

// A further series, drawn over the same axes.
struct ChartOverlay {
  std::string label;
  std::vector<ChartPoint> points;
};

// Points with a coordinate that is not positive are left out. A series with a label is named in a legend.
struct LogLogChart {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<ChartPoint> points;
  std::string points_label{};
  ChartOverlay faint_points{};
  ChartOverlay line{};  // it must lie within the range of the points
};

// How every chart begins.
constexpr std::string_view svg_signature = R"(<svg xmlns="http://www.w3.org/2000/svg" class="lodgraph")";

// A scatter plot whose axes span whole decades, as a standalone SVG document. Inside HTML, a style sheet can
// recolour it through the classes paper, grid, dots, faint and line.
std::string to_svg(const LogLogChart& chart);

}  // namespace lodgraph
