#include "catalog/report/comparison.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "runtime/text.hpp"

namespace lodgraph::report {
namespace {

// A spreadsheet may have changed the case of a name, so that matters only where it tells rows apart.
std::vector<const BaselineRow*> rows_named(const Baseline& baseline, std::string_view name) {
  std::vector<const BaselineRow*> exact;
  std::vector<const BaselineRow*> alike;
  const auto lower = [](char c) { return to_lower(c); };
  for (const BaselineRow& row : baseline.rows) {
    if (std::ranges::equal(row.name, name, {}, lower, lower))
      (row.name == name ? exact : alike).push_back(&row);
  }
  return exact.empty() ? alike : exact;
}

// Why a difference from the baseline would not be a change in the data. Empty if it would.
std::string obstacle_to_comparing(const Report& report, const Profile& profile) {
  if (!report.view.empty()) return "measured " + report.view + ", while the study measured whole graphs";
  if (!profile.reading || !profile.reading->is_like_lodcc)
    return "not prepared with --like-lodcc, while the study kept duplicates and shared blank nodes between "
           "files";
  return profile.reading->is_complete ? "" : "only part of its dump could be read";
}

// Tells apart the rows that have one name.
std::string row_label(const Baseline& baseline, const BaselineRow& row) {
  return row.id.empty() ? fmt::format("row {}", &row - baseline.rows.data() + 1) : "id " + row.id;
}

std::optional<double> published_value(const BaselineRow& row, std::string_view measure) {
  const auto found = row.values.find(measure);
  return found == row.values.end() ? std::nullopt : std::optional(found->second.value);
}

Html change_cell(const BaselineRow& row, const Profile& profile, std::string_view measure) {
  const auto then = row.values.find(measure);
  const std::optional<double> now = profile.number(measure);
  if (then == row.values.end() || !now) return number_cell(std::nullopt);
  if (agrees_with(then->second, *now)) return html(R"(<td class="n note" data-value="0">same)");
  if (then->second.value == 0) return html(R"(<td class="n" data-value="Infinity">from 0)");
  const double percent = 100 * (*now - then->second.value) / std::abs(then->second.value);
  const double size = std::abs(percent);
  return html(R"(<td class="n" data-value="{}">{}{}%)", percent, percent < 0 ? "−" : "+",
              size < 0.1   ? "<0.1"
              : size < 100 ? fmt::format("{:.1f}", size)
                           : figure(std::round(size)));
}

Html percentile_cell(std::optional<double> percentile) {
  if (!percentile) return number_cell(std::nullopt);
  return html(R"(<td class="n rank" data-value="{0:.2f}" style="--share:{0:.0f}%">{0:.0f})", *percentile);
}

Html verdict_cell(const BaselineRow& row, const Profile& profile) {
  std::size_t compared = 0;
  std::size_t changed = 0;
  for (const auto& [measure, then] : row.values) {
    const std::optional<double> now = profile.number(measure);
    compared += now ? 1 : 0;
    changed += now && !agrees_with(then, *now) ? 1 : 0;
  }
  return html(R"(<td class="n" data-value="{0}">{0} of {1})", changed, compared);
}

Html joined_row(const Baseline& baseline, const BaselineRow& row, const Profile& profile, bool is_ambiguous,
                Layout layout) {
  Html cells = html("<tr><td>{}", link_to(profile, layout));
  if (is_ambiguous) cells += html(R"( <span class="note">{}</span>)", row_label(baseline, row));
  for (const std::string_view measure : {"n", "m"}) {
    cells += html("{}{}{}", number_cell(published_value(row, measure)), number_cell(profile.number(measure)),
                  change_cell(row, profile, measure));
  }
  return cells += verdict_cell(row, profile);
}

struct Join {
  Html compared;
  std::size_t compared_count = 0;
  std::map<std::string, std::vector<const Profile*>> not_comparable;  // by the reason
  std::vector<const Profile*> added;
  std::set<const BaselineRow*> present;  // measured, or left out of the report
  std::map<const BaselineRow*, const Profile*> unmeasured;
};

Join join_by_name(const Report& report, const Baseline& baseline, Layout layout) {
  Join join;
  for (const std::string& name : report.left_out) {
    for (const BaselineRow* row : rows_named(baseline, name)) join.present.insert(row);
  }
  for (const Profile& profile : report.profiles) {
    const std::vector<const BaselineRow*> rows = rows_named(baseline, profile.name);
    if (!profile.is_measured()) {
      for (const BaselineRow* row : rows) join.unmeasured[row] = &profile;
      continue;
    }
    join.present.insert(rows.begin(), rows.end());
    if (rows.empty()) {
      join.added.push_back(&profile);
    } else if (const std::string obstacle = obstacle_to_comparing(report, profile); !obstacle.empty()) {
      join.not_comparable[obstacle].push_back(&profile);
    } else {
      ++join.compared_count;
      for (const BaselineRow* row : rows)
        join.compared += joined_row(baseline, *row, profile, rows.size() > 1, layout);
    }
  }
  return join;
}

Html name_list(const std::vector<const Profile*>& profiles, Layout layout) {
  Html items;
  for (const Profile* profile : profiles) items += html("<li>{}", link_to(*profile, layout));
  return html(R"(<ul class="names">{}</ul>)", items);
}

Html part(std::string_view id, std::string_view title, std::size_t count, const Html& body) {
  return html("<section id=\"{}\"><h3>{} <span class=\"count\">{}</span></h3>{}</section>\n", id, title,
              with_commas(count), count == 0 ? html(R"(<p class="note">None.</p>)") : body);
}

Html changed_part(const Join& join) {
  constexpr auto columns = std::to_array<Column>({{"dataset"},
                                                  {"vertices then", true},
                                                  {"now", true},
                                                  {"change", true},
                                                  {"edges then", true},
                                                  {"now", true},
                                                  {"change", true},
                                                  {"measures that differ", true}});
  return part("changed", "Then and now", join.compared_count, table("sortable", columns, join.compared));
}

Html not_comparable_part(const Join& join, Layout layout) {
  Html body;
  std::size_t count = 0;
  for (const auto& [reason, profiles] : join.not_comparable) {
    body += html(R"(<p class="note">No change is shown: {}.</p>{})", reason, name_list(profiles, layout));
    count += profiles.size();
  }
  return count == 0 ? body : part("not-comparable", "In both, but not comparable", count, body);
}

Html fate_of(const BaselineRow& row, const Join& join, Layout layout) {
  const auto listed = join.unmeasured.find(&row);
  if (listed == join.unmeasured.end()) return html("not in the catalog");
  const Profile& profile = *listed->second;
  return html(R"(<a href="{}">{}</a>)", address_of(profile, layout),
              profile.failures.empty() ? "not measured yet" : "failed: " + profile.failures.front().cause);
}

Html gone_part(const Baseline& baseline, const Join& join, Layout layout) {
  constexpr auto columns =
      std::to_array<Column>({{"dataset"}, {"domain"}, {"vertices then", true}, {"edges then", true}, {"now"}});
  Html rows;
  std::set<std::string> names;
  for (const BaselineRow& row : baseline.rows) {
    if (join.present.contains(&row)) continue;
    names.insert(row.name);
    const bool is_ambiguous = rows_named(baseline, row.name).size() > 1;
    rows += html(R"(<tr><td>{} <span class="note">{}</span><td>{}{}{}<td>{})", row.name,
                 is_ambiguous ? row_label(baseline, row) : "", domain_label(row.domain),
                 number_cell(published_value(row, "n")), number_cell(published_value(row, "m")),
                 fate_of(row, join, layout));
  }
  return part("gone", "Gone", names.size(),
              html(R"(<p class="note">In the baseline, but without measures here.</p>{})",
                   table("sortable", columns, rows)));
}

Html percentiles_part(const Report& report, const Baseline& baseline, Layout layout) {
  // The hint is the measure.
  constexpr auto wanted = std::to_array<Column>({{"vertices", true, "n"},
                                                 {"edges", true, "m"},
                                                 {"mean degree", true, "mean_degree"},
                                                 {"highest degree", true, "max_degree"},
                                                 {"h-index", true, "h_index_u"},
                                                 {"fill", true, "fill"},
                                                 {"reciprocity", true, "reciprocity"},
                                                 {"highest PageRank", true, "max_pagerank"},
                                                 {"pseudo-diameter", true, "pseudo_diameter"}});
  std::vector<Column> columns{{"dataset"}};
  for (const Column& column : wanted) {
    if (percentile_in(baseline, column.hint, 0)) columns.push_back(column);
  }
  Html rows;
  for (const Profile& profile : report.profiles) {
    if (!profile.is_measured()) continue;
    rows += html("<tr><td>{}", link_to(profile, layout));
    for (const Column& column : std::span(columns).subspan(1)) {
      const std::optional<double> value = profile.number(column.hint);
      rows += percentile_cell(value ? percentile_in(baseline, column.hint, *value) : std::nullopt);
    }
  }
  if (rows.empty() || columns.size() == 1) return {};
  return subsection(
      "Percentiles",
      html(
          R"(<p class="note">The percentage of the baseline’s rows that lie below each dataset. Ties count half. The study kept duplicates, so for a graph that was not prepared with --like-lodcc this is a rough guide.</p>{})",
          table("sortable percentiles", columns, rows)));
}

Html repeated_names_note(const Baseline& baseline) {
  std::map<std::string, std::size_t> counts;
  for (const BaselineRow& row : baseline.rows) ++counts[row.name];
  std::string names;
  for (const auto& [name, count] : counts) {
    if (count > 1) names += (names.empty() ? "" : ", ") + name;
  }
  if (names.empty()) return {};
  return html(" These names occur more than once there, and each of their rows is shown: {}.", names);
}

std::string standing_of(const Report& report, const Profile& profile, std::size_t rows) {
  const std::string obstacle = obstacle_to_comparing(report, profile);
  if (rows == 0 && obstacle.empty()) return "It is new: no row there has its name.";
  if (rows == 0)
    return "It is new: no row there has its name. The percentiles are a rough guide: " + obstacle + '.';
  if (!obstacle.empty()) return "No change is shown, and the percentiles are a rough guide: " + obstacle + '.';
  return rows == 1 ? "" : fmt::format("{} rows there have its name, and each is compared.", rows);
}

// A narrow one is set in two halves, side by side.
Html against_table(std::span<const Column> columns, const std::vector<Html>& rows, bool is_narrow) {
  Html left;
  Html right;
  for (std::size_t i = 0; i < rows.size(); ++i) (is_narrow && 2 * i >= rows.size() ? right : left) += rows[i];
  if (right.empty()) return table("against", columns, left);
  return html(R"(<div class="pair">{}{}</div>)", table("against", columns, left),
              table("against", columns, right));
}

}  // namespace

Html dataset_against_baseline(const Report& report, const Baseline& baseline, const Profile& profile) {
  std::vector<const BaselineRow*> earlier = rows_named(baseline, profile.name);
  const std::string standing = standing_of(report, profile, earlier.size());
  if (!obstacle_to_comparing(report, profile).empty()) earlier.clear();
  std::vector<std::string> headings(earlier.size(), "then");
  std::vector<Column> columns{{"measure"}, {"value", true}, {"percentile", true}};
  for (std::size_t i = 0; i < earlier.size(); ++i) {
    if (earlier.size() > 1) headings[i] += ", " + row_label(baseline, *earlier[i]);
    columns.insert(columns.end(), {{headings[i], true}, {"change", true}});
  }
  std::vector<Html> rows;
  for (const Definition& measure : report.measures) {
    const std::optional<double> value = profile.number(measure.name);
    const std::optional<double> percentile =
        value ? percentile_in(baseline, measure.name, *value) : std::nullopt;
    if (!percentile) continue;
    Html& cells = rows.emplace_back(
        html(R"(<tr><td>{}<td class="n">{}{})", measure.name, figure(value), percentile_cell(percentile)));
    for (const BaselineRow* row : earlier)
      cells += html("{}{}", number_cell(published_value(*row, measure.name)),
                    change_cell(*row, profile, measure.name));
  }
  if (rows.empty()) return {};
  return html(R"(<p class="note">Among the {} of {}. {}</p>{})", counted(baseline.rows.size(), "dataset"),
              baseline.name, standing, against_table(columns, rows, earlier.empty()));
}

Html all_against_baseline(const Report& report, const Baseline& baseline, Layout layout) {
  const Join join = join_by_name(report, baseline, layout);
  return html("<p>The {} of {}, joined by name.{}</p>\n{}{}{}{}{}", counted(baseline.rows.size(), "dataset"),
              baseline.name, repeated_names_note(baseline), percentiles_part(report, baseline, layout),
              changed_part(join), not_comparable_part(join, layout),
              part("new", "New", join.added.size(), name_list(join.added, layout)),
              gone_part(baseline, join, layout));
}

}  // namespace lodgraph::report
