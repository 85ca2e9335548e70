#include <algorithm>
#include <optional>

#include "catalog/report/baseline.hpp"
#include "catalog/report/pages.hpp"
#include "catalog/report/privacy.hpp"
#include "catalog/report/site.hpp"
#include "cmd/analysis.hpp"
#include "cmd/commands.hpp"
#include "cmd/connectivity/index.hpp"
#include "cmd/export.hpp"
#include "cmd/report_content.hpp"
#include "graph/graph_view.hpp"
#include "measures/export/void.hpp"
#include "measures/registry.hpp"
#include "runtime/error.hpp"
#include "runtime/mapped_file.hpp"
#include "runtime/pending_file.hpp"
#include "runtime/scratch.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr const char* report_examples = R"(Examples:
  lodgraph report
  lodgraph report core webisalod -o two.html --without-literals
  lodgraph report --domain linguistics --split site
  lodgraph report --baseline study-2017-results.csv --stored-only)";

constexpr const char* default_report_name = "report.html";

struct ReportOptions {
  DatasetFilter datasets;
  ViewFilter view;
  fs::path output;
  fs::path site;
  fs::path baseline;
  bool is_stored_only = false;
};

std::optional<report::Baseline> load_baseline(const fs::path& path, Display& display) {
  if (path.empty()) return std::nullopt;
  const std::string text = File::open(path).read_rest();
  std::vector<std::string> measures;
  for (const Measure& measure : all_measures()) {
    if (!measure.name.ends_with("_vertex")) measures.emplace_back(measure.name);
  }
  report::Baseline baseline;
  try {
    baseline = report::read_baseline(text, measures);
  } catch (const Error& error) {
    fail("{}: {}", path.string(), error.what());
  }
  baseline.name = last_part_of(path);
  if (baseline.rows_left_out != 0)
    display.note({}, fmt::format("{}: leaving out {} of totals, or without a name or a number", path.string(),
                                 counted(baseline.rows_left_out, "row")));
  return baseline;
}

// An analysis that has failed is not tried again: it may take hours to fail once more, and a success with fewer
// features would wipe out the failure that the report is to tell of.
ExitStatus compute_what_is_missing(const std::vector<Dataset>& datasets, const ViewFilter& view,
                                   Workspace& workspace, const Context& context) {
  AnalysisRequest request;
  request.analysis.features = {"core", "components", "rdf", "tables"};
  request.analysis.skipped_features = {"plots"};
  request.analysis.view = view;
  for (const Dataset& dataset : datasets) {
    if (!workspace.has_any_graph(dataset)) continue;
    const std::vector<StepOutcome> steps = workspace.existing_catalog().steps(dataset);
    if (!steps.empty() && steps.back().step == Step::analysis && steps.back().status != "done") {
      context.display.note(dataset.name, "its last analysis failed; `lodgraph analysis` tries again");
    } else {
      request.datasets.names.push_back(dataset.name);
    }
  }
  return request.datasets.names.empty() ? ExitStatus::done : analyse(request, context);
}

// The rest of a report is worth having without it.
ExitStatus find_overlap(const std::vector<Dataset>& datasets, const ReportOptions& options,
                        const Workspace& workspace, const Context& context, report::Report& content) try {
  IndexOptions index;
  index.may_build = !options.is_stored_only;
  for (const Dataset& dataset : datasets) {
    if (workspace.has_prepared_graph(dataset)) index.datasets.names.push_back(dataset.name);
  }
  if (index.datasets.names.size() < 2 || !content.view.empty()) return ExitStatus::done;
  return with_index(index, context, [&](const connectivity::Plan& plan) { add_overlap(plan, content); });
} catch (const std::exception& error) {
  context.display.error({}, fmt::format("the report gets no overlap: {}", explain(error)));
  return ExitStatus::failed;
}

// Empty without a prepared graph.
std::string void_text(const report::Profile& profile, const ReportOptions& options, Workspace& workspace,
                      Display& display) {
  Dataset dataset = workspace.known_dataset(profile.name);
  dataset.description = profile.about;  // as it may be published
  const std::optional<GraphRecord> record = workspace.existing_catalog().current_graph(dataset);
  if (!record || !workspace.has_prepared_graph(dataset)) return {};
  const PreparedGraph graph(workspace.open_graph(dataset));
  const File scratch = new_scratch_file();
  DisplayReporter reporter(display, dataset.name);
  export_void(GraphView(graph, options.view), void_header_of(dataset, *record, options.view), scratch,
              reporter);
  return report::without_inherited_credentials(MappedFile(scratch).bytes(), origins_of(workspace, dataset));
}

// A dataset whose graph is damaged goes without VoID, and the rest is finished.
ExitStatus publish_site(const report::Report& content, const ReportOptions& options, Workspace& workspace,
                        const Context& context) {
  adopt_budget(budget_of(context.settings));
  ExitStatus status = ExitStatus::done;
  const auto describe_dataset = [&](const report::Profile& profile) {
    try {
      return void_text(profile, options, workspace, context.display);
    } catch (const std::exception& error) {
      context.display.error(profile.name, fmt::format("it gets no VoID: {}", explain(error)));
      status = ExitStatus::failed;
      return std::string();
    }
  };
  report::write_site(content, options.site, {void_signature, describe_dataset});
  return status;
}

ExitStatus write_report(ReportOptions options, const Context& context) {
  if (options.output.empty() && options.site.empty()) {
    options.output = default_report_name;
    require_replaceable(options.output, report::html_signature);
  }
  std::optional<report::Baseline> baseline = load_baseline(options.baseline, context.display);
  Workspace workspace(context.settings.workspace);
  // Chosen once, since the analysis changes the status by which they may have been chosen.
  const std::vector<Dataset> datasets = workspace.select_some(options.datasets);
  if (datasets.empty()) fail("no dataset is selected, so there is nothing to report");
  ExitStatus status = options.is_stored_only
                          ? ExitStatus::done
                          : compute_what_is_missing(datasets, options.view, workspace, context);

  report::Report content = gather_report(workspace, datasets, describe(options.view));
  content.baseline = std::move(baseline);
  status = std::max(status, find_overlap(datasets, options, workspace, context, content));
  const auto announce = [&](const fs::path& path) {
    if (path != "-")
      context.display.note(
          {}, fmt::format("wrote {}, with {}", path.string(), counted(datasets.size(), "dataset")));
  };
  if (!options.output.empty()) {
    write_output(options.output, [&](const File& out) { report::write_one_file(content, out); });
    announce(options.output);
  }
  if (!options.site.empty()) {
    status = std::max(status, publish_site(content, options, workspace, context));
    announce(options.site);
  }
  return status;
}

}  // namespace

Command add_report_command(CLI::App& app) {
  const auto options = std::make_shared<ReportOptions>();
  CLI::App& command =
      *app.add_subcommand("report", "Write the datasets' profiles as HTML that needs no network")
           ->footer(report_examples);
  command.add_option("NAME", options->datasets.names, "The datasets (default: all)")->type_name("");
  add_filter_options(command, options->datasets);
  command
      .add_option("-o,--output", options->output,
                  "One file with everything (default: report.html); - for standard output")
      ->option_text("FILE");
  command
      .add_option("--split", options->site, "A site: an index, and each dataset's page, VoID, JSON and plots")
      ->option_text("FOLDER");
  command
      .add_option("--baseline", options->baseline, "Compare with these published measures, such as the study's")
      ->option_text("CSV");
  command.add_flag("--stored-only", options->is_stored_only, "Compute nothing that is missing");
  add_view_options(command, options->view);
  return {&command, [options](const Context& context) { return write_report(*options, context); }};
}

}  // namespace lodgraph
