#include "cmd/connectivity/subcommands.hpp"

namespace lodgraph {
namespace {

constexpr const char* connectivity_examples = R"(Examples:
  lodgraph connectivity lattice --of entities --min-common 100 --min-level 2 --max-level 5
  lodgraph connectivity discover nomisma --by overlap
  lodgraph connectivity lookup http://dbpedia.org/resource/Athens
  lodgraph connectivity build --slurm --no-wait)";

Command add_build_command(CLI::App& connectivity) {
  const auto options = std::make_shared<IndexOptions>();
  CLI::App& command =
      *connectivity.add_subcommand("build", "Only build the index, as the others do on first need")
           ->footer("Examples:\n  lodgraph connectivity build --links extra.nt --slurm --no-wait");
  add_dataset_arguments(command, *options);
  return {&command, [options](const Context& context) {
            return with_index(*options, context, [](const connectivity::Plan& /*plan*/) {});
          }};
}

}  // namespace

void add_dataset_arguments(CLI::App& command, IndexOptions& options) {
  command
      .add_option("DATASET", options.datasets.names, "Those to take together (default: all that are prepared)")
      ->type_name("");
  add_index_options(command, options);
}

void add_kind_option(CLI::App& command, connectivity::Kind& kind) {
  const auto& names = connectivity::kind_names;
  const auto set = [&](const std::string& name) {
    kind = static_cast<connectivity::Kind>(std::ranges::find(names, name) - names.begin());
  };
  command.add_option_function<std::string>("--of", set, "The elements to count (default: entities)")
      ->transform(one_of({names.begin(), names.end()}))
      ->type_name("");
}

std::vector<Command> add_connectivity_commands(CLI::App& app) {
  CLI::App& connectivity =
      *app.add_subcommand("connectivity", "What datasets have in common, with owl:sameAs closed")
           ->footer(connectivity_examples)
           ->require_subcommand(0, 1);
  std::vector<Command> commands;
  for (const auto add : {add_lattice_command, add_discover_command, add_lookup_command, add_groups_command,
                         add_index_export_command, add_build_command})
    commands.push_back(add(connectivity));
  return commands;
}

}  // namespace lodgraph
