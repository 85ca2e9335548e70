#pragma once

#include <CLI/CLI.hpp>
#include <functional>

#include "cmd/display.hpp"
#include "cmd/options.hpp"

namespace lodgraph {

enum class ExitStatus { done = 0, failed = 1, wrong_usage = 2 };

struct Context {
  const Settings& settings;
  Display& display;
};

// A subcommand: its flags, and what to do once they are parsed.
struct Command {
  CLI::App* flags;
  std::function<ExitStatus(const Context&)> run;
};

Command add_run_command(CLI::App& app);
std::vector<Command> add_catalog_commands(CLI::App& app);
Command add_catalog_import_command(CLI::App& catalog);
Command add_catalog_results_command(CLI::App& catalog);
Command add_download_command(CLI::App& app);
Command add_prepare_command(CLI::App& app);
Command add_analysis_command(CLI::App& app);
Command add_collect_command(CLI::App& app, Settings& settings);
Command add_slurm_task_command(CLI::App& app);
std::vector<Command> add_connectivity_commands(CLI::App& app);
Command add_query_command(CLI::App& app);
Command add_crawl_command(CLI::App& app);
Command add_walk_command(CLI::App& app);
Command add_cache_command(CLI::App& app);
Command add_stream_command(CLI::App& app);
Command add_workload_command(CLI::App& app);
Command add_sample_command(CLI::App& app);
Command add_unpack_command(CLI::App& app);
Command add_convert_command(CLI::App& app);
Command add_export_command(CLI::App& app);
Command add_report_command(CLI::App& app);
Command add_measures_command(CLI::App& app);
Command add_reference_command(CLI::App& app);

}  // namespace lodgraph
