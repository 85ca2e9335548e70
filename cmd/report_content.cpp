#include "cmd/report_content.hpp"

#include <algorithm>
#include <fstream>

#include "catalog/report/privacy.hpp"
#include "cmd/job.hpp"
#include "cmd/stored_results.hpp"
#include "graph/provenance.hpp"
#include "graph/vocabulary.hpp"
#include "measures/connectivity/set_counts.hpp"
#include "measures/connectivity/subset_search.hpp"
#include "measures/registry.hpp"
#include "measures/tables.hpp"
#include "runtime/pending_file.hpp"

namespace lodgraph {
namespace {

constexpr std::uint64_t rejections_in_report = 10;

std::vector<std::string> first_rejections(const fs::path& log, std::uint64_t rejected) {
  std::vector<std::string> lines;
  if (!starts_with_signature(log, rejected_signature)) return lines;
  std::ifstream in(log);
  in.ignore(rejected_signature.size());
  for (std::string line; lines.size() < std::min(rejected, rejections_in_report) && std::getline(in, line);)
    lines.push_back(line);
  return lines;
}

bool is_like_lodcc(const PrepareOptions& options) {
  return options.keep_duplicates && options.shared_blank_nodes;
}

std::string flags_of(const PrepareOptions& options) {
  std::string flags;
  if (is_like_lodcc(options)) {
    flags += " --like-lodcc";
  } else {
    if (options.keep_duplicates) flags += " --keep-duplicates";
    if (options.shared_blank_nodes) flags += " --shared-blank-nodes";
  }
  if (options.allow_partial) flags += " --allow-partial";
  if (options.strict) flags += " --strict";
  for (const std::string& glob : options.include) flags += fmt::format(" --include '{}'", glob);
  for (const std::string& glob : options.exclude) flags += fmt::format(" --exclude '{}'", glob);
  if (!options.base.empty()) flags += " --base " + options.base;
  return flags.empty() ? flags : flags.substr(1);
}

report::Reading reading_of(const Workspace& workspace, const Dataset& dataset, const GraphRecord& graph) {
  const auto [sources, options, counts] = parse_provenance(graph.provenance);
  return {
      .statements = counts.statements,
      .duplicates = counts.duplicates,
      .rejected = counts.rejected,
      .repaired = counts.repaired,
      .files_read = counts.files_read,
      .files_skipped = counts.files_skipped,
      .is_complete = counts.complete,
      .is_fragment = is_probable_fragment(dataset, graph.edges),
      .is_like_lodcc = is_like_lodcc(options),
      .flags = flags_of(options),
      .checksum = graph.checksum,
      .first_rejections = first_rejections(workspace.folder_of(dataset) / rejected_file_name, counts.rejected)};
}

void add_results(const ResultRow& row, report::Profile& profile) {
  profile.engine = row.engine;
  for (const Measure& measure : all_measures()) {
    if (row.results.contains(measure.name)) profile.values.emplace(measure.name, row.value_of(measure.name));
  }
  for (const auto& table : all_tables()) {
    const Value rows = row.value_of(table.name);
    if (const auto* json_text = std::get_if<std::string>(&rows)) profile.tables.emplace(table.name, *json_text);
  }
}

report::Profile profile_of(Workspace& workspace, const Dataset& dataset, const std::string& view) {
  Catalog& catalog = workspace.existing_catalog();
  const std::vector<StepOutcome> steps = catalog.steps(dataset);
  report::Profile profile;
  profile.name = dataset.name;
  profile.slug = dataset.folder;
  profile.about = dataset.description;
  profile.status = status_of(steps);
  profile.origins = origins_of(workspace, dataset);
  for (const StepOutcome& step : steps) {
    if (step.status != "done")
      profile.failures.push_back(
          {name_of(step.step), step.cause.empty() ? step.status : step.cause, step.error});
  }
  if (const std::optional<GraphRecord> graph = catalog.current_graph(dataset)) {
    profile.reading = reading_of(workspace, dataset, *graph);
    if (profile.failures.empty() && !workspace.has_any_graph(dataset)) {
      profile.failures.push_back(
          {name_of(Step::analysis), "graph is gone",
           "its prepared graph is no longer in the workspace; only stored results are shown"});
    }
    RowChoice choice;
    choice.datasets.names = {dataset.name};
    choice.view = view;
    for (const ResultRow& row : stored_rows(workspace, choice)) add_results(row, profile);
  }
  return report::publishable(std::move(profile));
}

}  // namespace

std::vector<report::Origin> origins_of(Workspace& workspace, const Dataset& dataset) {
  std::vector<report::Origin> origins;
  const std::optional<GraphRecord> graph = workspace.existing_catalog().current_graph(dataset);
  if (!graph) {
    for (const Resource& resource : workspace.existing_catalog().resources(dataset))
      origins.push_back({resource.url, {}, 0, {}});
    return origins;
  }
  // The graph knows all its sources by name only, and the downloads come last.
  std::vector<std::string> local = parse_provenance(graph->provenance).sources;
  const std::vector<Receipt> downloads = parse_downloads(graph->downloads);
  local.resize(local.size() - std::min(local.size(), downloads.size()));
  for (const std::string& name : local) origins.push_back({name, {}, 0, {}});
  for (const Receipt& receipt : downloads)
    origins.push_back({receipt.original_url, receipt.time, receipt.size, receipt.sha256});
  return origins;
}

report::Report gather_report(Workspace& workspace, const std::vector<Dataset>& datasets,
                             const std::string& view) {
  report::Report content;
  content.view = view;
  content.abbreviate = [](std::string_view term) { return abbreviated(term); };
  for (const Measure& measure : all_measures())
    content.measures.push_back(
        {std::string(measure.name), std::string(measure.feature), std::string(measure.definition)});
  for (const Dataset& dataset : workspace.existing_catalog().datasets()) content.left_out.insert(dataset.name);
  for (const Dataset& dataset : datasets) {
    content.profiles.push_back(profile_of(workspace, dataset, view));
    content.left_out.erase(dataset.name);
  }
  return content;
}

void add_overlap(const connectivity::Plan& plan, report::Report& content) {
  std::vector<std::size_t> places;
  places.reserve(plan.members.size());
  for (const connectivity::Member& member : plan.members)
    places.push_back(std::ranges::find(content.profiles, member.name, &report::Profile::name) -
                     content.profiles.begin());
  const connectivity::Extensions datasets(read_direct_counts(plan, connectivity::Kind::entities),
                                          plan.datasets(), 1);
  auto& pairs = content.overlap.emplace();
  connectivity::Extensions partners;
  for (std::size_t item = 0; item < datasets.size(); ++item) {
    const std::size_t place = places[datasets.dataset(item)];
    content.profiles[place].entities = datasets.common(item);
    partners.count(datasets, item, 1);
    for (std::size_t other = 0; other < partners.size(); ++other)
      pairs.push_back({places[partners.dataset(other)], place, partners.common(other)});
  }
}

}  // namespace lodgraph
