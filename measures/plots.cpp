#include "measures/plots.hpp"

#include <fmt/core.h>

#include "runtime/hash.hpp"
#include "runtime/svg_chart.hpp"

namespace lodgraph {
namespace {

template <Direction Which>
std::string draw_degrees(Analysis& analysis, std::string_view dataset) {
  const std::string kind = Which == Direction::in ? "in-degree" : "degree";
  LogLogChart chart{fmt::format("{}: {} distribution", dataset, kind), kind, "vertices", {}};
  for (const auto [degree, vertices] : analysis.degrees(Which).histogram) {
    chart.points.push_back({static_cast<double>(degree), static_cast<double>(vertices)});
  }
  return to_svg(chart);
}

std::string draw_pagerank(Analysis& analysis, std::string_view dataset) {
  LogLogChart chart{fmt::format("{}: PageRank distribution", dataset),
                    "PageRank (eight bins to each doubling)",
                    "vertices",
                    {}};
  for (const auto [rank, vertices] : analysis.pagerank().histogram)
    chart.points.push_back({rank, static_cast<double>(vertices)});
  return to_svg(chart);
}

}  // namespace

const std::array<Plot, 3> all_plots{{
    {"distribution_degree.svg", draw_degrees<Direction::both>},
    {"distribution_in_degree.svg", draw_degrees<Direction::in>},
    {"distribution_pagerank.svg", draw_pagerank},
}};

std::string file_name_of(const Plot& plot, const ViewFilter& view) {
  std::string name(plot.file_name);
  if (!describe(view).empty())
    name.insert(name.rfind('.'), fmt::format("_view_{:08x}", hash64(describe(view)) >> 32U));
  return name;
}

}  // namespace lodgraph
