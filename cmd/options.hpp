// The flags that several commands share, and the settings that they become.
#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

#include "cmd/display.hpp"
#include "cmd/output.hpp"
#include "cmd/quantities.hpp"
#include "cmd/workspace.hpp"
#include "graph/graph_view.hpp"
#include "measures/engine.hpp"
#include "prepare/fetch/download.hpp"
#include "prepare/rdf/reader.hpp"
#include "runtime/budget.hpp"

namespace lodgraph {

struct SlurmOptions {
  bool is_used = false;
  bool waits = true;
  std::vector<std::string> sbatch_options;
};

// 0 stands for a flag that was not given.
struct Settings {
  fs::path workspace = ".";
  unsigned datasets_at_once = 0;
  unsigned threads_per_dataset = 0;
  std::uint64_t memory = 0;
  double timeout_seconds = 0;
  fs::path scratch;
  Logging logging;
  SlurmOptions slurm;
};

// The heading under which the help lists them.
constexpr const char* shared_group = "Options of every command";
void add_settings(CLI::App& command, Settings& settings);

// For a command that works on one dataset in this process.
Budget budget_of(const Settings& settings);

// A value that is one of `names`, in any case. The error suggests the nearest.
CLI::Validator one_of(std::vector<std::string> names);

CLI::Option* add_count_option(CLI::App& command, const std::string& name, std::size_t& count,
                              const std::string& help);
void add_seed_option(CLI::App& command, std::uint64_t& seed);
void add_base_option(CLI::App& command, std::string& base, const std::string& help);
Format format_called(const std::string& name);
CLI::Option* add_format_option(CLI::App& command, Format& format);
CLI::Option* add_output_option(CLI::App& command, fs::path& path);
void add_member_options(CLI::App& command, PrepareOptions& options);
void add_reading_options(CLI::App& command, ReadRequest& request);
void add_graph_options(CLI::App& command, PrepareOptions& options);

struct FetchOptions {
  DownloadOptions download;
  std::string ipfs_gateway;
};
void add_network_options(CLI::App& command, NetworkOptions& options);
void add_download_options(CLI::App& command, FetchOptions& options);

void add_filter_options(CLI::App& command, DatasetFilter& filter);
CLI::Option* add_from_db_option(CLI::App& command, DatasetFilter& filter);

struct AnalysisOptions {
  std::vector<std::string> features;
  std::vector<std::string> skipped_features;
  EngineKind engine = EngineKind::openmp;
  ViewFilter view;
};
void add_view_options(CLI::App& command, ViewFilter& view);
void add_analysis_options(CLI::App& command, AnalysisOptions& options);

Syntax parse_syntax(const std::string& word);

}  // namespace lodgraph
