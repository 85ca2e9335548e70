#include "runtime/svg_chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr double chart_width = 640;
constexpr double chart_height = 440;
constexpr double plot_left = 72;
constexpr double plot_right = 616;
constexpr double plot_top = 44;
constexpr double plot_bottom = 384;

struct LogAxis {
  int first_decade = 0;
  int last_decade = 1;
  double from = 0;  // in pixels
  double to = 0;

  [[nodiscard]] double place(double value) const {
    return from + (std::log10(value) - first_decade) / (last_decade - first_decade) * (to - from);
  }
};

LogAxis axis_over(const std::vector<ChartPoint>& points, double ChartPoint::*coordinate, double from,
                  double to) {
  LogAxis axis{.from = from, .to = to};
  if (points.empty()) return axis;
  const auto [least, most] = std::ranges::minmax(points, {}, coordinate);
  axis.first_decade = static_cast<int>(std::floor(std::log10(least.*coordinate)));
  axis.last_decade = std::max(axis.first_decade + 1, static_cast<int>(std::ceil(std::log10(most.*coordinate))));
  return axis;
}

std::string as_xml_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    switch (c) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      default: escaped += c;
    }
  }
  return escaped;
}

std::string svg_text(double x, double y, std::string_view attributes, std::string_view markup) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes, markup);
}

std::string power_of_ten(int exponent) {
  return fmt::format(R"(10<tspan dy="-6" font-size="10">{}{}</tspan>)", exponent < 0 ? "−" : "",
                     std::abs(exponent));
}

std::string grid_and_labels(const LogAxis& x, const LogAxis& y) {
  std::string lines;
  std::string labels;
  for (int decade = x.first_decade; decade <= x.last_decade; ++decade) {
    const double at = x.place(std::pow(10.0, decade));
    lines += fmt::format("M{:.1f} {}V{}", at, plot_top, plot_bottom);
    labels += svg_text(at, plot_bottom + 22, R"(text-anchor="middle")", power_of_ten(decade));
  }
  for (int decade = y.first_decade; decade <= y.last_decade; ++decade) {
    const double at = y.place(std::pow(10.0, decade));
    lines += fmt::format("M{} {:.1f}H{}", plot_left, at, plot_right);
    labels += svg_text(plot_left - 10, at + 5, R"(text-anchor="end")", power_of_ten(decade));
  }
  return fmt::format("<path d=\"{}\" stroke=\"#d9dde3\" fill=\"none\"/>\n{}", lines, labels);
}

// One dot a pixel, so the file stays small however many points there are.
std::string dots(const std::vector<ChartPoint>& points, const LogAxis& x, const LogAxis& y) {
  std::set<std::pair<long, long>> pixels;
  for (const ChartPoint& point : points)
    pixels.emplace(std::lround(x.place(point.x)), std::lround(y.place(point.y)));
  std::string svg = "<g fill=\"#1f5fa8\" fill-opacity=\"0.75\">\n";
  for (const auto& [left, top] : pixels)
    svg += fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"2.5\"/>\n", left, top);
  return svg + "</g>\n";
}

}  // namespace

std::string to_svg(const LogLogChart& chart) {
  std::vector<ChartPoint> points = chart.points;
  std::erase_if(points, [](const ChartPoint& point) { return point.x <= 0 || point.y <= 0; });
  const LogAxis x = axis_over(points, &ChartPoint::x, plot_left, plot_right);
  const LogAxis y = axis_over(points, &ChartPoint::y, plot_bottom, plot_top);

  std::string svg = fmt::format(
      "{} viewBox=\"0 0 {} {}\" font-family=\"sans-serif\" font-size=\"13\" fill=\"#22262b\">\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n",
      svg_signature, chart_width, chart_height);
  svg += svg_text(plot_left, 26, R"(font-size="16" font-weight="bold")", as_xml_text(chart.title));
  svg += svg_text((plot_left + plot_right) / 2, chart_height - 12, R"(text-anchor="middle")",
                  as_xml_text(chart.x_label));
  svg += svg_text(-(plot_top + plot_bottom) / 2, 22, R"-(text-anchor="middle" transform="rotate(-90)")-",
                  as_xml_text(chart.y_label));
  return svg + grid_and_labels(x, y) + dots(points, x, y) + "</svg>\n";
}

}  // namespace lodgraph
