#include "cmd/record.hpp"

#include "cmd/sources.hpp"
#include "measures/plots.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

StepOutcome outcome_of(Step step, const JobResult& result) {
  const char* const status = result.error.empty() ? "done" : result.is_deferred ? "deferred" : "failed";
  return {step, status, result.cause, result.error, result.seconds, result.peak_memory, {}};
}

// Whether another command has replaced the graph since the job had it.
bool is_superseded(const Job& job, const JobResult& result) try {
  return !result.graph_checksum.empty() && !job.folder.empty() &&
         PreparedGraph(File::open(job.folder / graph_file_name)).checksum() != result.graph_checksum;
} catch (const Error&) {
  return false;  // lodcc's graphs have no file of ours
}

GraphRecord graph_record_of(const JobResult& result, bool is_current) {
  return {0,
          result.graph_checksum,
          result.edges,
          to_json_text(result.provenance),
          to_json_text(result.downloads),
          result.inputs,
          is_current,
          {}};
}

// Each returns what to tell the user.
struct Recorder {
  Catalog& catalog;
  const Dataset& dataset;
  const Job& job;
  const JobResult& result;
  bool is_current;  // its graph

  [[nodiscard]] std::vector<std::string> download() const {
    catalog.record_step(dataset, outcome_of(Step::download, result));
    if (!result.error.empty()) return {};
    std::uint64_t size = 0;
    for (const Receipt& receipt : result.downloads) size += receipt.size;
    std::vector notes{
        fmt::format("has {}, {}", counted(result.downloads.size(), "download"), human_bytes(size))};
    const std::optional<GraphRecord> graph = catalog.current_graph(dataset);
    if (graph && !std::ranges::equal(parse_downloads(graph->downloads), result.downloads, {}, &Receipt::sha256,
                                     &Receipt::sha256)) {
      catalog.forget_steps_after_download(dataset);
      notes.emplace_back("its graph is of an earlier download; `lodgraph prepare --from-db` renews it");
    }
    return notes;
  }

  [[nodiscard]] std::vector<std::string> preparation() const {
    store_preparation();
    if (!result.error.empty() || result.was_up_to_date) return {};
    std::vector notes{fmt::format("prepared {} {} and {} from {} in {}", with_commas(result.vertices),
                                  result.vertices == 1 ? "vertex" : "vertices", counted(result.edges, "edge"),
                                  counted(result.provenance.counts.statements, "statement"),
                                  human_duration(result.seconds))};
    if (is_probable_fragment(dataset, result.edges))
      notes.push_back("probably a fragment: its record declares " +
                      counted(dataset.description.triples, "triple"));
    return notes;
  }

  [[nodiscard]] std::vector<std::string> analysis() const {
    StoredResults computed;
    for (const auto& [name, value] : result.values)
      computed[name] = {measure_named(name).version, value, {}, {}};
    for (const auto& [name, checksum] : result.plots) computed[name] = {plots_version, checksum, {}, {}};
    if (!result.graph_checksum.empty()) {
      catalog.store_results(catalog.record_graph(dataset, graph_record_of(result, is_current)),
                            std::string(name_of(job.engine)), describe(job.view), computed);
    }
    if (is_current) catalog.record_step(dataset, outcome_of(Step::analysis, result));
    if (!result.has_what_fits) return {};
    const std::size_t tables = std::ranges::count(
        result.values, tables_feature, [](const Field& field) { return measure_named(field.name).feature; });
    return {fmt::format("computed {}{}{} in {}", counted(result.values.size() - tables, "measure"),
                        tables == 0 ? "" : ", " + counted(tables, "table"),
                        result.plots.empty() ? "" : " and " + counted(result.plots.size(), "plot"),
                        human_duration(result.seconds))};
  }

 private:
  void store_preparation() const {
    if (!is_current) return void(catalog.record_graph(dataset, graph_record_of(result, false)));
    if (job.refusal || (!job.parts.empty() && !result.has_downloads))
      return catalog.record_step(dataset, outcome_of(Step::download, result));
    const std::vector<StepOutcome> steps = catalog.steps(dataset);
    if (result.was_up_to_date && is_one_of(status_of(steps), {"prepared", "analysed"})) return;
    const bool was_downloaded =
        !steps.empty() && steps.front().step == Step::download && steps.front().status == "done";
    if (!job.parts.empty() && (!was_downloaded || job.download.finished != DownloadOptions::Finished::keep))
      catalog.record_step(dataset,
                          {Step::download, "done", {}, {}, result.download_seconds, result.peak_memory, {}});
    if (!result.graph_checksum.empty()) catalog.record_graph(dataset, graph_record_of(result, is_current));
    StepOutcome outcome = outcome_of(Step::prepare, result);
    outcome.seconds -= result.download_seconds;
    catalog.record_step(dataset, outcome);
    remember_source();
  }

  // The source of --from-file becomes the dataset's own once it has worked, if it can be read again.
  void remember_source() const {
    if (!job.has_new_source || !result.error.empty() || result.inputs.empty()) return;
    Resource resource = users_resource(job.parts.empty() ? job.read.sources.front().path
                                                         : job.parts.front().locations.front().url);
    if (job.read.syntax) resource.media_type = name_of(*job.read.syntax);
    catalog.merge({job.name, {}, {resource}}, user_origin);
  }
};

}  // namespace

Step step_of(const Job& job) {
  return job.analyses ? Step::analysis : job.prepares ? Step::prepare : Step::download;
}

void record_result(Catalog& catalog, const Dataset& dataset, const Job& job, const JobResult& result,
                   Display& display) {
  std::vector<std::string> notes;
  catalog.transaction([&] {
    if (catalog.find(dataset.name).value_or(Dataset()).id != dataset.id)
      return void(
          notes.emplace_back("it has been removed from the catalog meanwhile, so this is not recorded"));
    const Recorder recorder{catalog, dataset, job, result, !is_superseded(job, result)};
    notes = job.analyses ? recorder.analysis() : job.prepares ? recorder.preparation() : recorder.download();
  });
  for (const std::string& note : notes) display.note(dataset.name, note);
}

}  // namespace lodgraph
