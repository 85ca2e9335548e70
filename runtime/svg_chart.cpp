#include "runtime/svg_chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr double chart_width = 420;
constexpr double chart_height = 340;
constexpr double plot_left = 58;
constexpr double plot_right = 402;
constexpr double plot_top = 52;
constexpr double plot_bottom = 294;
constexpr double legend_baseline = 39;
constexpr double legend_letter_width = 6.4;  // at most, on average, in the common sans-serif fonts

constexpr std::string_view dots_style = R"(class="dots" stroke="#1f5fa8" stroke-width="4.5")";
constexpr std::string_view faint_style = R"(class="faint" stroke="#a9b6c6" stroke-width="4")";
constexpr std::string_view line_style = R"(class="line" stroke="#d1490b" stroke-width="1.8")";

struct LogAxis {
  int first_decade = 0;
  int last_decade = 1;
  double from = 0;  // in pixels
  double to = 0;

  [[nodiscard]] double place(double value) const {
    return from + (std::log10(value) - first_decade) / (last_decade - first_decade) * (to - from);
  }
};

LogAxis axis_over(const std::vector<ChartPoint>& points, double ChartPoint::* coordinate, double from,
                  double to) {
  LogAxis axis{.from = from, .to = to};
  if (points.empty()) return axis;
  const auto [least, most] = std::ranges::minmax(points, {}, coordinate);
  axis.first_decade = static_cast<int>(std::floor(std::log10(least.*coordinate)));
  axis.last_decade = std::max(axis.first_decade + 1, static_cast<int>(std::ceil(std::log10(most.*coordinate))));
  return axis;
}

std::string as_xml_text(std::string_view text) { return xml_escaped(printable(text)); }

std::string svg_text(double x, double y, std::string_view attributes, std::string_view markup) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes, markup);
}

std::string power_of_ten(int exponent) {
  return fmt::format(R"(10<tspan dy="-5" font-size="9.5">{}{}</tspan>)", exponent < 0 ? "−" : "",
                     std::abs(exponent));
}

std::string grid_and_labels(const LogAxis& x, const LogAxis& y) {
  std::string lines;
  std::string labels;
  for (int decade = x.first_decade; decade <= x.last_decade; ++decade) {
    const double at = x.place(std::pow(10.0, decade));
    lines += fmt::format("M{:.1f} {}V{}", at, plot_top, plot_bottom);
    labels += svg_text(at, plot_bottom + 20, R"(text-anchor="middle")", power_of_ten(decade));
  }
  for (int decade = y.first_decade; decade <= y.last_decade; ++decade) {
    const double at = y.place(std::pow(10.0, decade));
    lines += fmt::format("M{} {:.1f}H{}", plot_left, at, plot_right);
    labels += svg_text(plot_left - 7, at + 5, R"(text-anchor="end")", power_of_ten(decade));
  }
  return fmt::format("<path class=\"grid\" d=\"{}\" stroke=\"#d9dde3\" fill=\"none\"/>\n{}", lines, labels);
}

std::vector<ChartPoint> drawable(std::vector<ChartPoint> points) {
  std::erase_if(points, [](const ChartPoint& point) { return point.x <= 0 || point.y <= 0; });
  return points;
}

std::string stroked(std::string_view style, std::string_view path) {
  if (path.empty()) return {};
  return fmt::format("<path {} stroke-linecap=\"round\" fill=\"none\" d=\"{}\"/>\n", style, path);
}

// A dot is the round end of a stroke without length, a third of a circle's bytes. There is at most one a pixel,
// so the file stays small however many points there are.
std::string dots_path(const std::vector<ChartPoint>& points, const LogAxis& x, const LogAxis& y) {
  std::set<std::pair<long, long>> pixels;
  for (const ChartPoint& point : drawable(points))
    pixels.emplace(std::lround(x.place(point.x)), std::lround(y.place(point.y)));
  std::string path;
  for (const auto& [left, top] : pixels) path += fmt::format("M{} {}h.1", left, top);
  return path;
}

std::string line_path(const std::vector<ChartPoint>& points, const LogAxis& x, const LogAxis& y) {
  std::string path;
  for (const ChartPoint& point : drawable(points))
    path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', x.place(point.x), y.place(point.y));
  return path;
}

std::string legend_of(const LogLogChart& chart) {
  std::string svg;
  double left = plot_left;
  const auto add = [&](const std::string& label, std::string_view style, double length) {
    if (label.empty()) return;
    svg += stroked(style, fmt::format("M{:.1f} {}h{}", left + 2, legend_baseline - 4, length));
    svg += svg_text(left + length + 9, legend_baseline, R"(font-size="11.5")", as_xml_text(label));
    left += length + 19 + legend_letter_width * static_cast<double>(label.size());
  };
  add(chart.points_label, dots_style, 0.1);
  add(chart.faint_points.label, faint_style, 0.1);
  add(chart.line.label, line_style, 14);
  return svg;
}

}  // namespace

std::string to_svg(const LogLogChart& chart) {
  std::vector<ChartPoint> points = chart.points;
  points.append_range(chart.faint_points.points);
  points = drawable(std::move(points));
  const LogAxis x = axis_over(points, &ChartPoint::x, plot_left, plot_right);
  const LogAxis y = axis_over(points, &ChartPoint::y, plot_bottom, plot_top);

  std::string svg = fmt::format(
      "{} viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{}\" font-family=\"sans-serif\" font-size=\"12.5\" "
      "fill=\"#22262b\">\n<rect class=\"paper\" width=\"100%\" height=\"100%\" fill=\"white\"/>\n",
      svg_signature, chart_width, chart_height, as_xml_text(chart.title));
  // A long title shrinks to fit.
  const double title_size =
      std::min(14.0, 1.45 * (plot_right - plot_left) / static_cast<double>(chart.title.size() + 1));
  svg += svg_text(plot_left, 19, fmt::format(R"(font-size="{:.1f}" font-weight="bold")", title_size),
                  as_xml_text(chart.title));
  svg += svg_text((plot_left + plot_right) / 2, chart_height - 7, R"(text-anchor="middle")",
                  as_xml_text(chart.x_label));
  svg += svg_text(-(plot_top + plot_bottom) / 2, 16, R"-(text-anchor="middle" transform="rotate(-90)")-",
                  as_xml_text(chart.y_label));
  return svg + grid_and_labels(x, y) + stroked(faint_style, dots_path(chart.faint_points.points, x, y)) +
         stroked(dots_style, dots_path(chart.points, x, y)) +
         stroked(line_style, line_path(chart.line.points, x, y)) + legend_of(chart) + "</svg>\n";
}

}  // namespace lodgraph
