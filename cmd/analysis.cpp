#include "cmd/analysis.hpp"

#include "cmd/graph_source.hpp"
#include "cmd/record.hpp"
#include "cmd/slurm/cluster.hpp"
#include "cmd/work.hpp"
#include "cmd/workspace.hpp"
#include "graph/prepared_graph.hpp"
#include "measures/features.hpp"
#include "measures/plots.hpp"
#include "measures/tables.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr const char* analysis_examples = R"(Examples:
  lodgraph analysis --from-db --domain linguistics
  lodgraph analysis --from-file core webisalod --threads 2 --threads-openmp 8 --features diameter --print-stats
  lodgraph analysis --from-file core --skip-features plots --format json
  lodgraph analysis --from-file core --features all --without-literals --without-predicate rdf:type
  lodgraph analysis --from-file core --engine igraph --recompute)";

class AnalysisBatch {
 public:
  AnalysisBatch(const AnalysisRequest& options, const Context& context)
      : options_(options),
        context_(context),
        selection_(select_features(options.analysis.features, options.analysis.skipped_features)),
        engine_(name_of(options.analysis.engine)),
        view_(describe(options.analysis.view)),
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
    if (jobs.size() < datasets_.size()) {
      context_.display.note({}, fmt::format("{} up to date; `analysis --recompute` computes all again",
                                            counted(datasets_.size() - jobs.size(), "dataset")));
    }
    const ExitStatus status = run_batch(jobs, context_, [&](std::size_t job, const JobResult& result) {
      finish(dataset_of_job[job], jobs[job], result);
    });
    return has_failed_ ? ExitStatus::failed : status;
  }

 private:
  // One that is named must have a graph. Of a whole catalog, those without have failed in `prepare` already.
  std::vector<Dataset> chosen_datasets() {
    catch_up_with_slurm(workspace_, context_);
    std::vector<Dataset> datasets = workspace_.select_some(options_.datasets);
    if (!options_.datasets.names.empty()) return datasets;
    const std::size_t unprepared =
        std::erase_if(datasets, [&](const Dataset& dataset) { return !workspace_.has_any_graph(dataset); });
    if (datasets.empty() && unprepared != 0)
      fail("no dataset has a prepared graph; run `lodgraph prepare --from-db` first");
    if (unprepared != 0)
      context_.display.note(
          {}, fmt::format("leaving out {} without a prepared graph", counted(unprepared, "dataset")));
    return datasets;
  }

  // The checksum and the provenance of the graph, as far as they are known without a worker.
  JobResult known_of(const Dataset& dataset, const fs::path& folder) {
    JobResult known;
    if (const fs::path lodcc_file = lodcc_file_in(folder); !lodcc_file.empty()) {
      known.edges = fs::file_size(lodcc_file) / 32;
      known.vertices = known.edges / 2;
      const std::optional<GraphRecord> record = workspace_.catalog().current_graph(dataset);
      const auto inputs = hash_of_inputs({{lodcc_file, {}}});
      if (!record || record->inputs != inputs) return known;
      known.provenance = parse_provenance(record->provenance);
      known.graph_checksum = record->checksum;
    } else {
      describe_graph(PreparedGraph(workspace_.open_graph(dataset)), known);
    }
    return known;
  }

  static bool is_current(const StoredResults& stored, std::string_view name, int version) {
    const auto found = stored.find(name);
    return found != stored.end() && found->second.version == version;
  }

  [[nodiscard]] bool has_current_plots(const StoredResults& stored, const fs::path& folder) const {
    return std::ranges::all_of(all_plots, [&](const Plot& plot) {
      return is_current(stored, plot.file_name, plots_version) &&
             stored.find(plot.file_name)->second.value ==
                 Value(plot_checksum(folder / file_name_of(plot, options_.analysis.view)));
    });
  }

  // The job that computes what is missing or stale. A dataset that needs none is settled here.
  std::optional<Job> plan(std::size_t index) {
    const Dataset& dataset = datasets_[index];
    Job job;
    job.name = dataset.name;
    job.folder = workspace_.folder_of(dataset);
    job.analyses = true;
    job.engine = options_.analysis.engine;
    job.view = options_.analysis.view;
    JobResult known;
    try {
      known = known_of(dataset, job.folder);
    } catch (const Error& error) {
      job.refusal = error;
      return job;
    }
    const std::vector<StepOutcome> steps = workspace_.catalog().steps(dataset);
    const bool is_outdated = (!steps.empty() && steps.front().step == Step::download &&
                              !std::ranges::contains(steps, Step::prepare, &StepOutcome::step)) ||
                             std::ranges::any_of(steps, [](const StepOutcome& step) {
                               return step.step != Step::analysis && step.status != "done";
                             });
    if (is_outdated)
      context_.display.note(dataset.name, "this is its earlier graph; the latest source has not been prepared");
    job.size = 2 * sizeof(VertexId) * known.edges;
    job.graph_size = {known.vertices, known.edges};
    const StoredResults stored =
        options_.recomputes ? StoredResults()
                            : workspace_.catalog().results(dataset, known.graph_checksum, engine_, view_);
    for (const Measure* measure : selection_.measures) {
      if (!is_current(stored, measure->name, measure->version)) job.measures.emplace_back(measure->name);
    }
    for (const Measure& table : all_tables()) {
      if (selection_.tables && !is_current(stored, table.name, table.version))
        job.measures.emplace_back(table.name);
    }
    job.draws_plots = selection_.plots && !has_current_plots(stored, job.folder);
    if (!job.measures.empty() || job.draws_plots) return job;
    // The graph may have gone back to one whose results were kept as history.
    if (status_of(steps) == "prepared")
      record_result(workspace_.catalog(), dataset, job, known, context_.display);
    print(index, known);
    return std::nullopt;
  }

  void finish(std::size_t index, const Job& job, const JobResult& result) {
    record_result(workspace_.catalog(), datasets_[index], job, result, context_.display);
    result.has_what_fits ? print(index, result) : printer_.settle(index, {});
  }

  // From the catalog, so that what is shown is what is stored.
  void print(std::size_t index, const JobResult& result) {
    if (!options_.prints) return;
    const Dataset& dataset = datasets_[index];
    const StoredResults stored = workspace_.catalog().results(dataset, result.graph_checksum, engine_, view_);
    Record record = result_header(dataset.name, result.provenance.counts, engine_, view_);
    for (const Measure* measure : selection_.measures) {
      const bool is_stored = is_current(stored, measure->name, measure->version);
      if (!is_stored && result.error.empty()) {
        context_.display.error(dataset.name, "it was prepared again meanwhile; run `analysis` once more");
        has_failed_ = true;
        return printer_.settle(index, {});
      }
      record.push_back(
          {std::string(measure->name), is_stored ? stored.find(measure->name)->second.value : Value()});
    }
    printer_.settle(index, std::move(record));
  }

  const AnalysisRequest& options_;
  const Context& context_;
  Selection selection_;
  std::string engine_;
  std::string view_;
  Workspace workspace_;
  std::vector<Dataset> datasets_;
  OrderedPrinter printer_;
  bool has_failed_ = false;
};

}  // namespace

ExitStatus analyse(const AnalysisRequest& request, const Context& context) {
  return AnalysisBatch(request, context).run();
}

Command add_analysis_command(CLI::App& app) {
  const auto options = std::make_shared<AnalysisRequest>();
  CLI::App& command = *app.add_subcommand("analysis", "Compute the measures of prepared graphs, and store them")
                           ->footer(analysis_examples);
  CLI::Option* const from_file =
      command.add_option("--from-file", options->datasets.names, "These datasets, and print their values")
          ->option_text("NAME...");
  CLI::Option* const from_db = add_from_db_option(command, options->datasets)->excludes(from_file);
  add_analysis_options(command, options->analysis);
  command.add_flag("--recompute", options->recomputes, "Also compute what the catalog already has");
  command.add_flag("--print-stats", options->prints,
                   "Print the values, as --format, -o and --from-file also do");
  const CLI::Option* const format = add_format_option(command, options->format);
  return {&command, [=, &command](const Context& context) {
            if (from_file->empty() && from_db->empty())
              fail<UsageError>("`analysis` needs --from-file or --from-db");
            options->prints |= !from_file->empty() || !format->empty() || command.count("--output") != 0;
            return analyse(*options, context);
          }};
}

}  // namespace lodgraph
