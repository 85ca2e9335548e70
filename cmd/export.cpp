#include "graph/export.hpp"

#include "cmd/commands.hpp"
#include "cmd/workspace.hpp"

namespace lodgraph {
namespace {

constexpr const char* export_examples = R"(Examples:
  lodgraph export core --to ntriples -o core.nt
  lodgraph export core --to edgelist > core.edges)";

struct ExportOptions {
  std::string name;
  std::string form;
  fs::path output;
};

ExitStatus export_dataset(const ExportOptions& options, const Context& context) {
  adopt_budget(budget_of(context.settings));
  Workspace workspace(context.settings.workspace);
  const PreparedGraph graph(workspace.open_graph(workspace.known_dataset(options.name)));
  DisplayReporter reporter(context.display, options.name);
  const auto write = options.form == "ntriples" ? export_ntriples : export_edgelist;
  write_output(options.output, [&](const File& out) { write(graph, out, reporter); });
  return ExitStatus::done;
}

}  // namespace

Command add_export_command(CLI::App& app) {
  const auto options = std::make_shared<ExportOptions>();
  CLI::App& command =
      *app.add_subcommand("export", "Write a prepared graph in another form")->footer(export_examples);
  command.add_option("NAME", options->name, "The dataset")->required()->type_name("");
  command.add_option("--to", options->form, "An edgelist has zero-based `source target` lines")
      ->transform(one_of({"ntriples", "edgelist"}))
      ->required()
      ->type_name("");
  command.add_option("-o,--output", options->output, "Write here, not to standard output")->option_text("FILE");
  return {&command, [options](const Context& context) { return export_dataset(*options, context); }};
}

}  // namespace lodgraph
