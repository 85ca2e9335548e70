#include "catalog/report/json_data.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "runtime/json_fields.hpp"

namespace lodgraph::report {
namespace {

using nlohmann::json;

json json_of(const Value& value) {
  return std::visit(
      []<class Kind>(const Kind& held) {
        if constexpr (std::is_same_v<Kind, std::monostate>) {
          return json();
        } else {
          return json(held);
        }
      },
      value);
}

json json_of(const std::vector<std::optional<double>>& numbers, auto spell) {
  json list = json::array();
  for (const std::optional<double>& number : numbers) list.push_back(number ? json(spell(*number)) : json());
  return list;
}

}  // namespace

Html script_data(const Report& report, const std::vector<Series>& series, const Correlations& correlations,
                 Layout layout) {
  json data{{"datasets", json::array()},
            {"measures", json::array()},
            {"correlated", correlations.measures},
            {"rho", json::array()}};
  for (const Profile& profile : report.profiles) {
    data["datasets"].push_back({{"name", profile.name},
                                {"domain", domain_label(profile.about.domain)},
                                {"address", address_of(profile, layout)}});
  }
  for (const auto& [measure, values] : series) {
    data["measures"].push_back(
        {{"name", measure->name}, {"meaning", measure->meaning}, {"values", json_of(values, std::identity())}});
  }
  for (const auto& row : correlations.rho)
    data["rho"].push_back(json_of(row, [](double rho) { return std::round(rho * 1000) / 1000; }));
  Html text;  // only a < can end the element early
  for (const char c : to_text(data)) text.markup += c == '<' ? "\\u003c" : std::string_view(&c, 1);
  return html("<script id=\"data\" type=\"application/json\">{}</script>\n", text);
}

std::string profile_json(const Report& report, const Profile& profile) {
  std::string text = std::string(json_signature) + LODGRAPH_VERSION "\"";
  const auto add = [&](std::string_view name, const json& value) {
    text += fmt::format(",\"{}\":{}", name, to_text(value));
  };
  add("name", profile.name);
  if (const std::optional<Reading>& reading = profile.reading) {
    add("statements", reading->statements);
    add("duplicates", reading->duplicates);
    add("rejected", reading->rejected);
    add("repaired", reading->repaired);
    add("complete", reading->is_complete);
    add("files_read", reading->files_read);
    add("files_skipped", reading->files_skipped);
    add("options", reading->flags);
    add("graph_checksum", reading->checksum);
  }
  add("engine", profile.engine);
  add("view", report.view);
  for (const Definition& measure : report.measures) {
    if (const auto value = profile.values.find(measure.name); value != profile.values.end())
      add(measure.name, json_of(value->second));
  }
  add("title", profile.about.title);
  add("domain", profile.about.domain);
  add("licence", profile.about.licence);
  add("homepage", profile.about.homepage);
  json sources = json::array();
  for (const Origin& origin : profile.origins) sources.push_back(origin.place);
  add("sources", sources);
  json failures = json::array();
  for (const auto& [step, cause, message] : profile.failures)
    failures.push_back({{"step", step}, {"cause", cause}, {"message", message}});
  add("failures", failures);
  for (const auto& [name, rows] : profile.tables) text += fmt::format(",\"{}\":{}", name, rows);
  return text + "}\n";
}

}  // namespace lodgraph::report
