#include "cmd/analysis.hpp"

#include "cmd/graph_source.hpp"
#include "cmd/supervisor.hpp"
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
      context_.display.note({}, fmt::format("{} up to date; --recompute computes all again",
                                            counted(datasets_.size() - jobs.size(), "dataset")));
    }
    const ExitStatus status = run_jobs(
        jobs, context_, [&](std::size_t job, const JobResult& result) { finish(dataset_of_job[job], result); });
    return has_failed_ ? ExitStatus::failed : status;
  }

 private:
  // One that is named must have a graph. Of a whole catalog, those without have failed in `prepare` already.
  std::vector<Dataset> chosen_datasets() {
    std::vector<Dataset> datasets = workspace_.select_some(options_.datasets);
    if (!options_.datasets.names.empty()) return datasets;
    const std::size_t unprepared = std::erase_if(datasets, [&](const Dataset& dataset) {
      const fs::path folder = workspace_.folder_of(dataset);
      return !fs::exists(folder / graph_file_name) && lodcc_file_in(folder).empty();
    });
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
      const std::optional<GraphRecord> record = workspace_.catalog().current_graph(dataset);
      if (!record || record->inputs != hash_of_inputs({{lodcc_file, {}}})) return known;
      known.provenance = parse_provenance(record->provenance);
      known.graph_checksum = record->checksum;
    } else {
      const PreparedGraph graph(workspace_.open_graph(dataset));
      known.edges = graph.shape().edges;
      known.provenance = graph.provenance();
      known.graph_checksum = graph.checksum();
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
                              std::ranges::count(steps, Step::prepare, &StepOutcome::step) == 0) ||
                             std::ranges::any_of(steps, [](const StepOutcome& step) {
                               return step.step != Step::analysis && step.status != "done";
                             });
    if (is_outdated)
      context_.display.note(dataset.name, "this is its earlier graph; the latest source has not been prepared");
    job.size = 2 * sizeof(VertexId) * known.edges;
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
    if (status_of(workspace_.catalog().steps(dataset)) == "prepared") store(dataset, known);
    print(index, known);
    return std::nullopt;
  }

  void store(const Dataset& dataset, const JobResult& result) {
    StoredResults computed;
    for (const auto& [name, value] : result.values)
      computed[name] = {measure_named(name).version, value, {}, {}};
    for (const auto& [name, checksum] : result.plots) computed[name] = {plots_version, checksum, {}, {}};
    Catalog& catalog = workspace_.catalog();
    catalog.transaction([&] {
      if (!result.graph_checksum.empty())
        catalog.store_results(catalog.record_graph(dataset, graph_record_of(result)), engine_, view_, computed);
      catalog.record_step(dataset, outcome_of(Step::analysis, result));
    });
  }

  void finish(std::size_t index, const JobResult& result) {
    const Dataset& dataset = datasets_[index];
    store(dataset, result);
    if (!result.error.empty()) {
      has_failed_ = true;
      return printer_.settle(index, {});
    }
    const std::size_t tables = std::ranges::count(
        result.values, tables_feature, [](const Field& field) { return measure_named(field.name).feature; });
    context_.display.note(
        dataset.name,
        fmt::format("computed {}{} and {} in {}", counted(result.values.size() - tables, "measure"),
                    tables == 0 ? "" : ", " + counted(tables, "table"), counted(result.plots.size(), "plot"),
                    human_duration(result.seconds)));
    print(index, result);
  }

  // From the catalog, so that what is shown is what is stored.
  void print(std::size_t index, const JobResult& result) {
    if (!options_.prints) return;
    const Dataset& dataset = datasets_[index];
    const StoredResults stored = workspace_.catalog().results(dataset, result.graph_checksum, engine_, view_);
    Record record = result_header(dataset.name, result.provenance.counts, engine_, view_);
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
  command.add_flag("--print-stats", options->prints, "Print the values, as --format and --from-file also do");
  const CLI::Option* const format = add_format_option(command, options->format);
  return {&command, [=](const Context& context) {
            if (from_file->empty() && from_db->empty())
              fail<UsageError>("`analysis` needs --from-file or --from-db");
            options->prints |= !from_file->empty() || !format->empty();
            return analyse(*options, context);
          }};
}

}  // namespace lodgraph
