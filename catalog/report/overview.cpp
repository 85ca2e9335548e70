#include "catalog/report/overview.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>
#include <utility>

#include "catalog/report/comparison.hpp"
#include "catalog/report/correlation.hpp"
#include "catalog/report/heat_map.hpp"
#include "catalog/report/json_data.hpp"
#include "catalog/report/overlap.hpp"
#include "runtime/svg_chart.hpp"
#include "runtime/text.hpp"

namespace lodgraph::report {
namespace {

constexpr std::size_t enough_to_trust = 20;

// The script adds any other on request.
constexpr auto first_columns =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"n", "vertices"},
                                                                  {"m", "edges"},
                                                                  {"predicates", "predicates"},
                                                                  {"distinct_classes", "classes"},
                                                                  {"mean_degree", "mean degree"},
                                                                  {"max_degree", "highest degree"},
                                                                  {"reciprocity", "reciprocity"},
                                                                  {"powerlaw_exponent_degree", "exponent"},
                                                                  {"weak_components", "components"}});

Html tags_of(const Profile& profile) {
  Html tags;
  const auto tag = [&](std::string_view word) { tags += html(R"( <span class="tag">{}</span>)", word); };
  if (!profile.failures.empty()) tag(profile.status == "deferred" ? "deferred" : "failed");
  if (profile.failures.empty() && !profile.is_measured()) tag("not measured");
  if (profile.reading && !profile.reading->is_complete) tag("incomplete");
  if (profile.reading && profile.reading->is_fragment) tag("fragment");
  return tags;
}

Html datasets_table(const Report& report, const std::vector<Series>& series, Layout layout) {
  std::vector<Column> columns{{"dataset"}, {"domain"}};
  std::vector<const Series*> shown;
  for (const auto& [measure, heading] : first_columns) {
    const auto found = std::ranges::find(series, measure, [](const Series& one) { return one.measure->name; });
    if (found == series.end()) continue;
    columns.push_back({heading, true, found->measure->meaning});
    shown.push_back(&*found);
  }
  Html measured;
  Html others;
  for (std::size_t index = 0; index < report.profiles.size(); ++index) {
    const Profile& profile = report.profiles[index];
    Html& rows = profile.is_measured() ? measured : others;
    rows += html("\n<tr data-index=\"{}\" title=\"{}\"><td>{}{}<td>{}", index, profile.about.title,
                 link_to(profile, layout), tags_of(profile),
                 profile.about.domain.empty() ? "–" : domain_label(profile.about.domain));
    for (const Series* one : shown) rows += number_cell(one->values[index]);
  }
  return html(R"(<div class="control scripted"><input id="search" type="search" aria-label="Search" )"
              R"(placeholder="Search name, title, domain"><select id="add-column" aria-label="Add a column">)"
              R"(<option value="">Add a column…</select><output id="matches"></output></div>{})",
              table("sortable", columns, measured += others));
}

Html domain_row(const std::string& label, const std::vector<const Profile*>& profiles) {
  const auto count = static_cast<double>(profiles.size());
  Html row = html("<td>{}{}", label, number_cell(count));
  for (const std::string_view measure : {"n", "m"}) {
    double most = 0;
    double sum = 0;
    for (const Profile* profile : profiles) {
      const double value = profile->number(measure).value_or(0);
      most = std::max(most, value);
      sum += value;
    }
    row += html("{}{}", number_cell(most), number_cell(std::round(sum / count)));
  }
  return row;
}

Html domains_table(const std::vector<const Profile*>& measured) {
  if (measured.empty()) return {};
  constexpr auto columns = std::to_array<Column>({{"domain"},
                                                  {"datasets", true},
                                                  {"most vertices", true},
                                                  {"mean vertices", true},
                                                  {"most edges", true},
                                                  {"mean edges", true}});
  std::map<std::string, std::vector<const Profile*>> by_domain;
  for (const Profile* profile : measured) by_domain[profile->about.domain].push_back(profile);
  Html rows;
  for (const auto& [domain, profiles] : by_domain)
    rows += html("<tr>{}", domain_row(domain_label(domain), profiles));
  if (by_domain.size() > 1) rows += html("<tfoot><tr>{}", domain_row("all", measured));
  const std::size_t partial = std::ranges::count_if(measured, [](const Profile* profile) {
    return profile->reading && (!profile->reading->is_complete || profile->reading->is_fragment);
  });
  Html body = table("sortable", columns, rows);
  if (partial != 0)
    body += html(R"(<p class="note">This includes {} marked as incomplete or as a fragment.</p>)",
                 counted(partial, "dataset"));
  return body;
}

// A minus marks a measure that falls as the group's first one rises.
Html groups_table(const Correlations& correlations) {
  constexpr auto columns = std::to_array<Column>({{"measures"}, {"weakest |ρ|", true}});
  Html rows;
  for (const auto& [first, size, weakest] : correlations.groups) {
    rows += html("<tr><td>");
    for (std::size_t member = first; member < first + size; ++member) {
      rows += html("<code>{}{}</code> ", correlations.rho[first][member].value_or(0) < 0 ? "−" : "",
                   correlations.measures[member]);
    }
    rows += html(R"(<td class="n">{:.2f})", weakest);
  }
  if (rows.empty()) return html(R"(<p class="note">No two measures have |ρ| ≥ {}.</p>)", group_threshold);
  return html(
      R"(<p class="note">Within a group, every pair has |ρ| ≥ {}, so one measure can stand for the rest. A minus )"
      "marks one that falls as the first rises.</p>{}",
      group_threshold, table("groups", columns, rows));
}

Html correlations_body(const Correlations& correlations, std::size_t measured) {
  if (correlations.measures.empty())
    return html(R"(<p class="note">Correlations need at least {} measured datasets that differ.</p>)",
                fewest_to_correlate);
  return html(
      "<figure>{}<figcaption>Rank correlation of {} over {}. Frames mark the groups; a dot is a pair with too "
      "few values.{} <span class=\"control scripted\">Click a cell to plot its "
      "pair.</span></figcaption></figure>\n{}",
      heat_map(correlations), counted(correlations.measures.size(), "measure"), counted(measured, "dataset"),
      measured < enough_to_trust ? " With so few datasets, some strong correlations arise by chance." : "",
      subsection("Measures that say the same thing", groups_table(correlations)));
}

Html scatter_body(const std::vector<const Profile*>& measured) {
  if (measured.size() < 2) return {};
  LogLogChart sizes{"Sizes", "vertices", "edges", {}};
  for (const Profile* profile : measured)
    sizes.points.push_back({profile->number("n").value_or(0), profile->number("m").value_or(0)});
  Html controls;
  for (const std::string_view axis : {"x", "y"}) {
    controls += html(R"(<label>{0} <select id="{0}-measure"></select></label>)"
                     R"(<label><input id="{0}-log" type="checkbox" checked> log</label>)",
                     axis);
  }
  return html(R"(<div class="control scripted">{}</div><figure id="scatter-plot" class="scripted"></figure>)"
              R"(<noscript><div class="charts">{}</div></noscript>)",
              controls, Html{to_svg(sizes)});
}

Html failures_body(const Report& report, Layout layout) {
  constexpr auto columns = std::to_array<Column>({{"dataset"}, {"step"}, {"message"}});
  struct Cause {
    std::string name;
    std::size_t count = 0;
    Html rows;
  };
  std::vector<Cause> causes;
  for (const Profile& profile : report.profiles) {
    for (const Failure& failure : profile.failures) {
      auto cause = std::ranges::find(causes, failure.cause, &Cause::name);
      if (cause == causes.end()) cause = causes.insert(cause, {failure.cause, 0, {}});
      ++cause->count;
      cause->rows +=
          html("<tr><td>{}<td>{}<td>{}", link_to(profile, layout), failure.step, excerpt(failure.message, 400));
    }
  }
  if (causes.empty()) return html(R"(<p class="note">None.</p>)");
  std::ranges::sort(causes, [](const Cause& a, const Cause& b) {
    return a.count != b.count ? a.count > b.count : a.name < b.name;
  });
  Html body;
  for (const Cause& cause : causes) {
    body += html(
        R"(<details class="cause"><summary style="--share:{}%">{} <span class="count">{}</span></summary>{}</details>)",
        100 * cause.count / causes.front().count, cause.name, with_commas(cause.count),
        table("failures", columns, cause.rows));
  }
  return body;
}

}  // namespace

std::vector<Chapter> overview_of(const Report& report, Layout layout) {
  std::vector<const Profile*> measured;
  for (const Profile& profile : report.profiles) {
    if (profile.is_measured()) measured.push_back(&profile);
  }
  const std::vector<Series> series = numeric_series(report);
  const Correlations correlations = correlate(series);
  std::vector<Chapter> chapters{
      {"datasets", "Datasets",
       html("{}{}", datasets_table(report, series, layout), script_data(report, series, correlations, layout))},
      {"domains", "Domains", domains_table(measured)},
      {"scatter", "Scatter plot", scatter_body(measured)},
      {"correlations", "Correlations", correlations_body(correlations, measured.size())},
      {"connectivity", "Connectivity", overlap_body(report, layout)},
      {"baseline", "Baseline",
       report.baseline ? all_against_baseline(report, *report.baseline, layout) : Html()},
      {"failures", "Failures", failures_body(report, layout)}};
  std::erase_if(chapters, [](const Chapter& chapter) { return chapter.body.empty(); });
  return chapters;
}

Chapter definitions_of(const Report& report) {
  constexpr auto columns = std::to_array<Column>({{"measure"}, {"feature"}, {"definition"}});
  Html rows;
  for (const Definition& measure : report.measures) {
    if (std::ranges::any_of(report.profiles,
                            [&](const Profile& profile) { return profile.values.contains(measure.name); }))
      rows += html("<tr><td>{}<td>{}<td>{}", measure.name, measure.feature, measure.meaning);
  }
  return {"definitions", "Definitions",
          html("<p>Each distinct subject and object, literals included, is a vertex, and each triple an edge "
               "from subject "
               "to object. A dash stands for a value that is undefined or was not computed.</p>"
               "<details><summary>Every measure</summary>{}</details>",
               table("definitions", columns, rows))};
}

}  // namespace lodgraph::report
