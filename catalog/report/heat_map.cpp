#include "catalog/report/heat_map.hpp"

#include <cmath>
#include <map>

namespace lodgraph::report {
namespace {

constexpr std::size_t cell_side = 12;
constexpr std::size_t label_room = 215;
constexpr long shades = 10;  // on each side of zero

// Opacity, rather than a mixed colour, suits both a light and a dark page.
Html shaded(long shade, const std::string& path) {
  return html(R"(<path class="{}" fill-opacity="{:.2f}" d="{}"/>)", shade < 0 ? "negative" : "positive",
              std::pow(static_cast<double>(std::abs(shade)) / shades, 1.5), path);
}

std::string square(std::size_t left, std::size_t top, std::size_t side) {
  return fmt::format("M{0} {1}h{2}v{2}h-{2}z", left, top, side);
}

// One path for each shade, since thousands of elements would slow the page down.
Html cells_of(const Correlations& correlations) {
  std::map<long, std::string> paths;
  std::string undefined;
  for (std::size_t row = 0; row < correlations.rho.size(); ++row) {
    for (std::size_t column = 0; column < correlations.rho.size(); ++column) {
      if (const std::optional<double>& rho = correlations.rho[row][column]) {
        paths[std::lround(*rho * shades)] += square(column * cell_side, row * cell_side, cell_side);
      } else {
        undefined += square(column * cell_side + cell_side / 2 - 1, row * cell_side + cell_side / 2 - 1, 2);
      }
    }
  }
  Html cells = html(R"(<path d="{}"/>)", undefined);
  for (const auto& [shade, path] : paths) cells += shaded(shade, path);
  return cells;
}

Html colour_scale() {
  constexpr std::size_t step = 8;
  Html scale;
  for (long shade = -shades; shade <= shades; ++shade)
    scale += shaded(shade, fmt::format("M{0} 0h{1}v12h-{1}z", (shade + shades) * step, step));
  return html(
      R"-(<g transform="translate(-195 -70)" text-anchor="middle" font-size="12">{0}<text x="{1}" y="-9">)-"
      R"(Spearman’s ρ</text><text x="4" y="27">−1</text><text x="{1}" y="27">0</text>)"
      R"(<text x="{2}" y="27">+1</text></g>)",
      scale, shades * step + step / 2, 2 * shades * step + step / 2);
}

}  // namespace

Html heat_map(const Correlations& correlations) {
  Html labels;
  for (std::size_t i = 0; i < correlations.measures.size(); ++i) {
    labels += html(R"(<text x="-5" y="{0}" text-anchor="end">{1}</text>)"
                   R"-(<text x="5" y="{0}" transform="rotate(-90)">{1}</text>)-",
                   (i + 1) * cell_side - 3, correlations.measures[i]);
  }
  std::string frames;
  for (const MeasureGroup& group : correlations.groups)
    frames += square(group.first * cell_side, group.first * cell_side, group.size * cell_side);
  const std::size_t side = correlations.measures.size() * cell_side;
  return html(R"(<svg id="heat-map" viewBox="-{0} -{0} {1} {1}" width="{1}" font-size="10.5" role="img" )"
              R"(aria-label="Correlations of the measures">{2}{3}{4}<path class="groups" d="{5}"/>)"
              R"(<rect class="matrix" width="{6}" height="{6}"/></svg>)",
              label_room, label_room + side + 2, cells_of(correlations), labels, colour_scale(), frames, side);
}

}  // namespace lodgraph::report
