#include <set>

#include "cmd/commands.hpp"
#include "cmd/supervisor.hpp"
#include "cmd/work.hpp"
#include "cmd/workspace.hpp"
#include "graph/prepared_graph.hpp"
#include "measures/plots.hpp"
#include "measures/registry.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr const char* analysis_examples = R"(Examples:
  lodgraph analysis --from-file core
  lodgraph analysis --from-file core webisalod --threads 2 --threads-openmp 8 --features diameter --print-stats
  lodgraph analysis --from-file core --skip-features plots --format json
  lodgraph analysis --from-file core --engine igraph --recompute)";

struct AnalysisCommandOptions {
  std::vector<std::string> from_file;
  AnalysisOptions analysis;
  Format format = Format::table;
  bool prints = false;
  bool recomputes = false;
};

class AnalysisBatch {
 public:
  AnalysisBatch(const AnalysisCommandOptions& options, const Context& context)
      : options_(options),
        context_(context),
        selection_(select_features(options.analysis.features, options.analysis.skipped_features)),
        engine_(name_of(options.analysis.engine)),
        workspace_(context.settings.workspace),
        datasets_(chosen_datasets()),
        printer_(options.format, context.display, datasets_.size()) {}

  ExitStatus run() {
    std::vector<Job> jobs;
    std::vector<std::size_t> dataset_of_job;
    for (std::size_t index = 0; index < datasets_.size(); ++index) {
      if (std::optional<Job> job = plan(index)) {
        jobs.push_back(std::move(*job));
        dataset_of_job.push_back(index);
      }
    }
    const ExitStatus status = run_jobs(
        jobs, context_, [&](std::size_t job, const JobResult& result) { finish(dataset_of_job[job], result); });
    return has_failed_ ? ExitStatus::failed : status;
  }

 private:
  std::vector<Dataset> chosen_datasets() {
    std::vector<Dataset> datasets;
    std::set<std::string> seen;
    for (const std::string& name : options_.from_file) {
      if (seen.insert(name).second) datasets.push_back(workspace_.known_dataset(name));
    }
    for (Dataset& dataset : datasets) {
      if (dataset.id == 0) dataset = workspace_.catalog().find_or_add(dataset.name);
    }
    return datasets;
  }

  static bool is_current(const StoredResults& stored, std::string_view name, int version) {
    const auto found = stored.find(name);
    return found != stored.end() && found->second.version == version;
  }

  static bool has_current_plots(const StoredResults& stored, const fs::path& folder) {
    return std::ranges::all_of(all_plots, [&](const Plot& plot) {
      return is_current(stored, plot.file_name, plots_version) &&
             stored.find(plot.file_name)->second.value == Value(plot_checksum(folder / plot.file_name));
    });
  }

  // The job that computes what is missing or stale. A dataset that needs none is settled here.
  std::optional<Job> plan(std::size_t index) {
    const Dataset& dataset = datasets_[index];
    Job job;
    job.name = dataset.name;
    job.folder = workspace_.folder_of(dataset);
    job.engine = options_.analysis.engine;
    JobResult known;
    try {
      const PreparedGraph graph(workspace_.open_graph(dataset));
      job.size = graph.shape().edges;
      known.provenance = graph.provenance();
      known.graph_checksum = graph.checksum();
    } catch (const Error& error) {
      context_.display.error(dataset.name, known.error = error.what());
      finish(index, known);
      return std::nullopt;
    }
    const StoredResults stored = options_.recomputes
                                     ? StoredResults()
                                     : workspace_.catalog().results(dataset, known.graph_checksum, engine_);
    for (const Measure* measure : selection_.measures) {
      if (!is_current(stored, measure->name, measure->version)) job.measures.emplace_back(measure->name);
    }
    job.draws_plots = selection_.plots && !has_current_plots(stored, job.folder);
    if (!job.measures.empty() || job.draws_plots) return job;
    context_.display.note(dataset.name, "up to date; --recompute computes it again");
    print(index, known);
    return std::nullopt;
  }

  void finish(std::size_t index, const JobResult& result) {
    const Dataset& dataset = datasets_[index];
    StoredResults computed;
    for (const auto& [name, value] : result.values) computed[name] = {measure_named(name).version, value};
    for (const auto& [name, checksum] : result.plots) computed[name] = {plots_version, checksum};
    Catalog& catalog = workspace_.catalog();
    catalog.transaction([&] {
      if (!result.graph_checksum.empty()) {
        const std::int64_t graph =
            catalog.record_graph(dataset, result.graph_checksum, to_json_text(result.provenance));
        catalog.store_results(graph, engine_, computed, LODGRAPH_VERSION);
      }
      catalog.record_step(dataset, outcome_of("analysis", result));
    });
    if (!result.error.empty()) {
      has_failed_ = true;
      return printer_.settle(index, {});
    }
    context_.display.note(dataset.name,
                          fmt::format("computed {} and {} in {}", counted(result.values.size(), "measure"),
                                      counted(result.plots.size(), "plot"), human_duration(result.seconds)));
    print(index, result);
  }

  // From the catalog, so that what is shown is what is stored.
  void print(std::size_t index, const JobResult& result) {
    const Dataset& dataset = datasets_[index];
    const StoredResults stored = workspace_.catalog().results(dataset, result.graph_checksum, engine_);
    Record record = result_header(dataset.name, result.provenance.counts, engine_);
    for (const Measure* measure : selection_.measures) {
      if (!is_current(stored, measure->name, measure->version)) {
        context_.display.error(dataset.name, "it was prepared again meanwhile; run `analysis` once more");
        has_failed_ = true;
        return printer_.settle(index, {});
      }
      record.push_back({std::string(measure->name), stored.find(measure->name)->second.value});
    }
    printer_.settle(index, std::move(record));
  }

  const AnalysisCommandOptions& options_;
  const Context& context_;
  Selection selection_;
  std::string engine_;
  Workspace workspace_;
  std::vector<Dataset> datasets_;
  OrderedPrinter printer_;
  bool has_failed_ = false;
};

}  // namespace

Command add_analysis_command(CLI::App& app) {
  const auto options = std::make_shared<AnalysisCommandOptions>();
  CLI::App& command = *app.add_subcommand("analysis", "Compute the measures of prepared graphs, and store them")
                           ->footer(analysis_examples);
  command.add_option("--from-file", options->from_file, "The datasets; their values are also printed")
      ->option_text("NAME...")
      ->required();
  add_analysis_options(command, options->analysis);
  command.add_flag("--recompute", options->recomputes, "Also compute what the catalog already has");
  command.add_flag("--print-stats", options->prints, "Print the values");
  add_format_option(command, options->format);
  return {&command, [options](const Context& context) { return AnalysisBatch(*options, context).run(); }};
}

}  // namespace lodgraph
