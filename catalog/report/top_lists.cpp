#include "catalog/report/top_lists.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <vector>

namespace lodgraph::report {
namespace {

constexpr std::size_t rows_at_first = 10;  // as in report.css

// The fields are the headings. The first of the numbers is what the list is ordered by.
struct TopList {
  std::string_view table;
  std::string_view title;
  std::array<std::string_view, 3> terms;
  std::array<std::string_view, 3> numbers;
};

constexpr auto top_list_kinds = std::to_array<TopList>({
    {"top_by_degree", "Vertices by degree", {"vertex"}, {"degree", "in_degree", "out_degree"}},
    {"top_by_pagerank", "Vertices by PageRank", {"vertex"}, {"pagerank"}},
    {"top_classes", "Classes", {"class"}, {"instances"}},
    {"top_predicates", "Predicates", {"predicate"}, {"triples", "subjects", "objects"}},
    {"top_namespaces", "Namespaces", {"namespace"}, {"vertices"}},
    {"top_datatypes", "Datatypes", {"datatype"}, {"triples"}},
    {"top_languages", "Languages", {"language"}, {"triples"}},
    {"top_patterns",
     "Class–predicate–class patterns",
     {"subject_class", "predicate", "object_class"},
     {"triples"}},
});

std::string_view heading_of(std::string_view field) {
  if (field == "pagerank") return "PageRank";
  return field.substr(0, field.find('_'));
}

Html top_row(const Report& report, const TopList& list, const nlohmann::json& row, double largest) {
  const auto number = [&](std::string_view field) { return row.at(std::string(field)).get<double>(); };
  Html cells = html(R"(<tr style="--share:{}%">)", std::lround(100 * number(list.numbers.front()) / largest));
  for (const std::string_view field : list.terms) {
    if (field.empty()) continue;
    const nlohmann::json& term = row.at(std::string(field));
    cells +=
        html("<td>{}", term.is_string() ? term_html(report, term.get<std::string>()) : html("<i>none</i>"));
  }
  for (const std::string_view field : list.numbers) {
    if (!field.empty()) cells += html(R"(<td class="n">{})", figure(number(field)));
  }
  return cells;
}

Html top_table(const Report& report, const TopList& list, const nlohmann::json& rows) {
  if (rows.empty()) return html(R"(<p class="note">None.</p>)");
  std::vector<Column> columns;
  columns.reserve(list.terms.size() + list.numbers.size());
  for (const std::string_view field : list.terms) columns.push_back({heading_of(field)});
  for (const std::string_view field : list.numbers) columns.push_back({heading_of(field), true});
  std::erase_if(columns, [](const Column& column) { return column.heading.empty(); });
  const double largest = rows.front().at(std::string(list.numbers.front())).get<double>();
  Html body;
  for (const nlohmann::json& row : rows) body += top_row(report, list, row, largest);
  return table("top", columns, body);
}

}  // namespace

Html term_html(const Report& report, std::string_view term) {
  if (const std::size_t mark = term.rfind("\"^^<"); mark != std::string_view::npos && term.ends_with('>'))
    return html("{}{}", term.substr(0, mark + 3), report.abbreviate(term.substr(mark + 3)));
  const std::string name = report.abbreviate(term);
  std::string_view shown = name;
  if (shown.starts_with('<') && shown.ends_with('>')) shown = shown.substr(1, shown.size() - 2);
  return html("{}", shown);
}

Html top_lists(const Report& report, const Profile& profile) {
  Html lists;
  std::size_t longest = 0;
  for (const TopList& list : top_list_kinds) {
    const auto stored = profile.tables.find(list.table);
    if (stored == profile.tables.end()) continue;
    const nlohmann::json rows = nlohmann::json::parse(stored->second);
    longest = std::max(longest, rows.size());
    lists +=
        html(R"(<div class="{}"><h4>{}</h4>{}</div>)", list.table, list.title, top_table(report, list, rows));
  }
  if (lists.empty()) return lists;
  const Html more =
      longest > rows_at_first
          ? html(R"(<label class="control"><input type="checkbox"> Show up to {} rows</label>)", longest)
          : Html();
  return html(R"(<div class="lists">{}{}</div>)", more, lists);
}

}  // namespace lodgraph::report
