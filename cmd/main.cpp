#include <clocale>
#include <csignal>
#include <iostream>

#include "cmd/commands.hpp"
#include "cmd/deadline.hpp"
#include "cmd/slurm/cluster.hpp"
#include "cmd/worker.hpp"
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

const CLI::App& innermost_command(const CLI::App& app) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  return chosen.empty() ? app : innermost_command(*chosen.front());
}

// CLI11 names what it did not expect, but suggests nothing.
void refuse_unknown_words(const CLI::App& app) {
  const std::vector<std::string> unknown = app.remaining(true);
  const auto first = std::ranges::find_if(unknown, [](const std::string& word) { return word != "--"; });
  if (first == unknown.end()) return;
  const CLI::App& command = innermost_command(app);
  const std::string word = first->substr(0, first->find('='));
  std::vector<std::string> candidates;
  if (word.starts_with('-')) {
    for (const CLI::Option* option : command.get_options()) {
      for (const std::string& name : option->get_lnames()) candidates.push_back("--" + name);
    }
    fail<UsageError>("there is no option '{}' here{}", printable(word), did_you_mean(word, candidates));
  }
  for (const CLI::App* other : command.get_subcommands({})) {
    if (!other->get_group().empty()) candidates.push_back(other->get_name());
  }
  if (candidates.empty()) fail<UsageError>("'{}' is one argument too many", printable(*first));
  fail<UsageError>("there is no command '{}'{}", printable(word), did_you_mean(word, candidates));
}

// The flags of every command may also come before it.
void add_shared_options(CLI::App& app, Settings& settings) {
  add_settings(app, settings);
  for (CLI::App* command : app.get_subcommands({})) add_shared_options(*command, settings);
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
  return arguments;
}

ExitStatus run_command_line(int argc, char** argv, Settings& settings, Display& display) {
  CLI::App app("Turns Linked Open Data dumps into graph measures.", "lodgraph");
  app.set_version_flag("--version", "lodgraph " LODGRAPH_VERSION);
  app.get_formatter()->column_width(30);
  app.require_subcommand(0, 1);
  std::vector<Command> commands{add_run_command(app)};
  std::ranges::copy(add_catalog_commands(app), std::back_inserter(commands));
  std::vector<Command> divisible{add_download_command(app), add_prepare_command(app),
                                 add_analysis_command(app)};
  std::ranges::copy(add_connectivity_commands(app), std::back_inserter(divisible));
  for (const Command& command : divisible)
    add_slurm_options(*commands.emplace_back(command).flags, settings.slurm);
  commands.push_back(add_collect_command(app, settings));
  for (const auto add :
       {add_query_command, add_workload_command, add_sample_command, add_crawl_command, add_walk_command,
        add_cache_command, add_stream_command, add_unpack_command, add_convert_command, add_export_command,
        add_report_command, add_measures_command, add_reference_command}) {
    const Command command = add(app);
    commands.push_back({command.flags, [command](const Context& context) {
                          const std::jthread deadline =
                              end_process_after(context.settings.timeout_seconds, context.display);
                          return command.run(context);
                        }});
  }
  commands.push_back(add_slurm_task_command(app));
  app.footer(overview_examples);
  add_shared_options(app, settings);
  try {
    app.parse(arguments_for_parser(argc, argv));
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return ExitStatus::done;
  } catch (const CLI::ParseError& error) {
    refuse_unknown_words(app);
    fail<UsageError>("{}; see --help", printable(error.what()));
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
