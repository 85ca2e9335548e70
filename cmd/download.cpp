#include "catalog/choice.hpp"
#include "cmd/commands.hpp"
#include "cmd/record.hpp"
#include "cmd/slurm/cluster.hpp"
#include "cmd/sources.hpp"
#include "runtime/url.hpp"

namespace lodgraph {
namespace {

constexpr const char* download_examples = R"(Examples:
  lodgraph download --from-db --dry-run
  lodgraph download --from-db --domain linguistics --max-size 2G --threads 4
  lodgraph download --from-db core --refresh)";

// A download waits for the network, not for a core.
constexpr unsigned usual_downloads_at_once = 8;

struct DownloadCommandOptions {
  DatasetFilter datasets;
  FetchOptions fetch;
  bool is_dry_run = false;
  Format format = Format::table;
};

void explain_choice(const Dataset& dataset, const std::vector<Resource>& resources, std::uint64_t max_size,
                    std::vector<Record>& records) {
  const Choice choice = choose_dumps(dataset, resources);
  const auto add = [&](const Value& part, const char* action, const std::string& reason, const Value& url) {
    records.push_back({{"name", dataset.name},
                       {"part", part},
                       {"action", std::string(action)},
                       {"reason", reason},
                       {"url", url}});
  };
  std::uint64_t size = 0;
  for (const ChosenPart& part : choice.parts) size += resources[part.resources.front()].size;
  std::vector<bool> is_chosen(resources.size());
  for (std::size_t part = 0; part < choice.parts.size(); ++part) {
    for (const std::size_t index : choice.parts[part].resources) {
      const char* const first_action = !is_network_url(resources[index].url) ? "read"
                                       : size > max_size                     ? "defer"
                                                                             : "download";
      add(count_value(part + 1), index == choice.parts[part].resources.front() ? first_action : "stand in",
          choice.reasons[index], resources[index].url);
      is_chosen[index] = true;
    }
  }
  if (choice.parts.empty()) add({}, "fail", "no dump", {});
  for (std::size_t index = 0; index < resources.size(); ++index) {
    if (!is_chosen[index]) add({}, "skip", choice.reasons[index], resources[index].url);
  }
}

ExitStatus show_choices(const DownloadCommandOptions& options, const Context& context) {
  Workspace workspace(context.settings.workspace);
  std::vector<Record> records;
  for (const Dataset& dataset : workspace.select(options.datasets)) {
    explain_choice(dataset, workspace.existing_catalog().resources(dataset), options.fetch.download.max_size,
                   records);
  }
  RecordPrinter(options.format, context.display).print_all(records);
  return ExitStatus::done;
}

ExitStatus download_datasets(const DownloadCommandOptions& options, const Context& context) {
  Workspace workspace(context.settings.workspace);
  catch_up_with_slurm(workspace, context);
  std::vector<Dataset> datasets;
  std::vector<Job> jobs;
  for (const Dataset& dataset : workspace.select_some(options.datasets)) {
    Job job;
    job.name = dataset.name;
    job.folder = workspace.folder_of(dataset);
    const std::vector<Resource> resources = workspace.catalog().resources(dataset);
    add_sources(job, dataset, resources, options.fetch);
    const bool is_local =
        job.refusal ? resources.empty() && workspace.has_any_graph(dataset) : job.parts.empty();
    if (is_local) continue;
    datasets.push_back(dataset);
    jobs.push_back(std::move(job));
  }
  if (jobs.empty()) context.display.note({}, "no dataset that is selected has anything to download");
  const auto on_result = [&](std::size_t index, const JobResult& result) {
    record_result(workspace.catalog(), datasets[index], jobs[index], result, context.display);
  };
  return run_batch(jobs, context, on_result, usual_downloads_at_once);
}

}  // namespace

Command add_download_command(CLI::App& app) {
  const auto options = std::make_shared<DownloadCommandOptions>();
  CLI::App& command = *app.add_subcommand("download", "Download the dumps of the catalog's datasets")
                           ->footer(download_examples);
  const CLI::Option* const from_db = add_from_db_option(command, options->datasets);
  CLI::Option* const dry_run =
      command.add_flag("--dry-run", options->is_dry_run, "Only show what would be chosen, and why");
  add_format_option(command, options->format)->needs(dry_run);
  add_download_options(command, options->fetch);
  return {&command, [options, from_db](const Context& context) {
            if (from_db->empty() && !options->is_dry_run)
              fail<UsageError>("`download` needs --from-db, with the names of datasets or for all");
            return (options->is_dry_run ? show_choices : download_datasets)(*options, context);
          }};
}

}  // namespace lodgraph
