#include "cmd/commands.hpp"
#include "measures/features.hpp"
#include "measures/plots.hpp"
#include "measures/tables.hpp"

namespace lodgraph {
namespace {

constexpr const char* measures_examples = R"(Examples:
  lodgraph measures
  lodgraph measures --format csv > definitions.csv)";

ExitStatus list_measures(Format format, const Context& context) {
  std::vector<Record> records;
  const auto add = [&](std::string_view name, std::string_view feature, std::string_view definition) {
    records.push_back({{"name", std::string(name)},
                       {"feature", null_if_empty(feature)},
                       {"definition", std::string(definition)}});
  };
  for (const Measure& measure : all_measures()) add(measure.name, measure.feature, measure.definition);
  for (const Measure& table : all_tables()) add(table.name, table.feature, table.definition);
  for (const Plot& plot : all_plots)
    add(plot.file_name, plots_feature, "a log-log plot, which `analysis` writes to dumps/NAME/");
  RecordPrinter(format, context.display).print_all(records);
  return ExitStatus::done;
}

}  // namespace

Command add_measures_command(CLI::App& app) {
  const auto format = std::make_shared<Format>(Format::table);
  CLI::App& command = *app.add_subcommand("measures", "List every measure, its feature and its definition")
                           ->footer(measures_examples);
  add_format_option(command, *format);
  return {&command, [format](const Context& context) { return list_measures(*format, context); }};
}

}  // namespace lodgraph
