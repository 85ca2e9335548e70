#include <clocale>
#include <csignal>
#include <iostream>

#include "cmd/commands.hpp"
#include "cmd/slurm/cluster.hpp"
#include "cmd/worker.hpp"
#include "cmd/wrappers.hpp"
#include "cmd/wrong_usage.hpp"
#include "runtime/error.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr const char* overview_examples = R"(Examples:
  lodgraph run dump.nt.gz                       measure a dump, leaving no files
  lodgraph prepare --from-file core core.ttl    keep it as a prepared graph ...
  lodgraph analysis --from-file core            ... and store its measures
  lodgraph catalog import lod-data.json         list the LOD Cloud ...
  lodgraph prepare --from-db --threads 3        ... and download and prepare all of it
  lodgraph run --help                           the options of one command)";

// The flags of every command may also come before it. A command gets them when the parser reaches it, since
// CLI11 would take milliseconds to add them to all.
void add_shared_options(CLI::App& app, Settings& settings) {
  add_settings(app, settings);
  for (CLI::App* command : app.get_subcommands({})) {
    command->preparse_callback(
        [command, &settings](std::size_t /*words_left*/) { add_shared_options(*command, settings); });
  }
}

// Last first, as CLI11 wants them. lodcc's short flags have several letters, which CLI11 cannot express.
std::vector<std::string> arguments_for_parser(int argc, char** argv) {
  const std::map<std::string, std::string> lodcc_flags{
      {"-ffl", "--from-file"},    {"-fdb", "--from-db"},       {"-ddl", "--overwrite-dl"},
      {"-dnt", "--overwrite-nt"}, {"-dro", "--rm-original"},   {"-dke", "--keep-edgelists"},
      {"-ld", "--log-debug"},     {"-li", "--log-info"},       {"-lf", "--log-file"},
      {"-lp", "--print-stats"},   {"-pt", "--threads"},        {"-gth", "--threads-openmp"},
      {"-gfs", "--features"},     {"-gsfs", "--skip-features"}};
  std::vector<std::string> arguments;
  for (int i = argc - 1; i > 0; --i) {
    // An unset shell variable must not select every dataset.
    if (*argv[i] == '\0' && argv[i - 1] == std::string_view("--from-db"))
      fail<UsageError>("a dataset's name cannot be empty");
    const auto flag = lodcc_flags.find(argv[i]);
    arguments.emplace_back(flag == lodcc_flags.end() ? argv[i] : flag->second);
  }
  if (!arguments.empty() && arguments.back() == "help") {
    arguments.pop_back();
    arguments.insert(arguments.begin(), "--help");
  }
  return arguments;
}

std::vector<Command> add_commands(CLI::App& app, Settings& settings) {
  std::vector<Command> commands{add_run_command(app)};
  commands.append_range(add_catalog_commands(app));
  std::vector<Command> divisible;
  for (const auto add : {add_download_command, add_prepare_command, add_analysis_command})
    divisible.push_back(with_word_on_interrupt(add(app)));
  divisible.append_range(add_connectivity_commands(app));
  for (const Command& command : divisible)
    add_slurm_options(*commands.emplace_back(command).flags, settings.slurm);
  commands.push_back(add_collect_command(app, settings));
  commands.push_back(with_deadline(with_word_on_interrupt(add_crawl_command(app))));
  for (const auto add : {add_walk_command, add_cache_command, add_query_command, add_workload_command,
                         add_sample_command, add_unpack_command, add_convert_command, add_export_command,
                         add_report_command, add_measures_command, add_reference_command})
    commands.push_back(with_deadline(add(app)));
  std::ranges::transform(commands, commands.begin(), with_output_option);
  commands.push_back(with_deadline(add_stream_command(app)));  // whose output may never be whole
  commands.push_back(add_slurm_task_command(app));
  return commands;
}

ExitStatus run_command_line(int argc, char** argv, Settings& settings, Display& display) {
  CLI::App app("Turns Linked Open Data dumps into graph measures.", "lodgraph");
  app.set_version_flag("--version", "lodgraph " LODGRAPH_VERSION);
  app.get_formatter()->column_width(30);
  app.require_subcommand(0, 1);
  const std::vector<Command> commands = add_commands(app, settings);
  app.footer(overview_examples);
  add_shared_options(app, settings);
  try {
    app.parse(arguments_for_parser(argc, argv));
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return ExitStatus::done;
  } catch (const CLI::ParseError& error) {
    refuse_command_line(app, error);
  }
  for (const Command& command : commands) {
    if (command.flags != &innermost_command(app)) continue;
    display.configure(settings.logging);
    return command.run({settings, display});
  }
  std::cerr << app.help();
  return ExitStatus::wrong_usage;
}

}  // namespace
}  // namespace lodgraph

int main(int argc, char** argv) {
  using namespace lodgraph;
  (void)std::setlocale(LC_CTYPE, "C.UTF-8");  // for the names of members; NOLINT(concurrency-mt-unsafe)
  (void)std::signal(SIGXFSZ, SIG_IGN);        // a write past the limit then fails like any other
  if (argc == 3 && argv[1] == worker_command)
    return serve_as_worker(static_cast<int>(std::strtol(argv[2], nullptr, 10)));

  Display display;
  try {
    Settings settings;
    return static_cast<int>(run_command_line(argc, argv, settings, display));
  } catch (const UsageError& error) {
    display.error({}, error.what());
    return static_cast<int>(ExitStatus::wrong_usage);
  } catch (const std::exception& error) {
    display.error({}, explain(error));
    return static_cast<int>(ExitStatus::failed);
  }
}
