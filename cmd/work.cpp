#include "cmd/work.hpp"

#include "cmd/graph_source.hpp"
#include "graph/prepared_graph.hpp"
#include "measures/analysis.hpp"
#include "measures/connectivity/build.hpp"
#include "measures/features.hpp"
#include "measures/plots.hpp"
#include "runtime/hash.hpp"
#include "runtime/memory.hpp"
#include "runtime/pending_file.hpp"
#include "runtime/svg_chart.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

// A plot that a power cut damages no longer has its checksum, and is drawn again. So it need not wait for the
// disk.
void draw_plots(const Job& job, Analysis& analysis, JobResult& result) {
  for (const Plot& plot : all_plots) {
    const fs::path path = job.folder / file_name_of(plot, job.view);
    require_replaceable(path, svg_signature);
    publish_small_file(path, plot.draw(analysis, std::string(trimmed(job.name + ' ' + describe(job.view)))));
    result.plots.push_back({std::string(plot.file_name), plot_checksum(path)});
  }
}

void work(const Job& job, Reporter& reporter, const SendResult& send_so_far, JobResult& result) {
  if (job.indexing) return run_step(job.indexing->plan, job.indexing->step, reporter);
  const std::optional<File> file = obtain_graph(job, reporter, send_so_far, result);
  if (!file) return;
  const PreparedGraph graph(*file);
  describe_graph(graph, result);
  if (!job.analyses) return;

  note_unused_filter(graph, job.view, reporter);
  const GraphView view(graph, job.view);
  Analysis analysis(view, job.engine, reporter);
  std::vector<FeatureTask> tasks;
  for (const std::string& name : job.measures) {
    const Measure& measure = measure_named(name);
    tasks.push_back({measure.feature, [&] { result.values.push_back({name, value_of(measure, analysis)}); }});
  }
  if (job.draws_plots && analysis.edge_count() != 0)
    tasks.push_back({plots_feature, [&] { draw_plots(job, analysis, result); }});
  std::vector<Shortfall> shortfalls = drop_what_cannot_fit(analysis, tasks);
  if (!shortfalls.empty()) {
    if (job.may_get_more_memory) throw Error(describe(shortfalls), out_of_memory);
    reporter.note(describe(shortfalls) + "; computing the rest");
  }
  shortfalls.append_range(run_feature_tasks(analysis, std::move(tasks)));
  result.has_what_fits = true;
  if (!shortfalls.empty()) throw Error(describe(shortfalls), out_of_memory);
}

}  // namespace

JobResult do_job(const Job& job, Reporter& reporter, const SendResult& send_so_far) {
  JobResult result;
  try {
    work(job, reporter, send_so_far, result);
  } catch (const std::exception& error) {
    result.error = explain(error);
    result.cause = cause_of(error);
    result.is_deferred = dynamic_cast<const Deferred*>(&error) != nullptr;
  }
  return result;
}

std::string plot_checksum(const fs::path& path) {
  return starts_with_signature(path, svg_signature)
             ? fmt::format("{:016x}", hash64(File::open(path).read_rest()))
             : "";
}

}  // namespace lodgraph
