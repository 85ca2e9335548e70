#include "cmd/work.hpp"

#include "cmd/graph_source.hpp"
#include "graph/prepared_graph.hpp"
#include "measures/analysis.hpp"
#include "measures/plots.hpp"
#include "measures/registry.hpp"
#include "runtime/hash.hpp"
#include "runtime/pending_file.hpp"
#include "runtime/svg_chart.hpp"

namespace lodgraph {
namespace {

// A plot that a power cut damages no longer has its checksum, and is drawn again. So it need not wait for the
// disk.
void draw_plots(const Job& job, Analysis& analysis, JobResult& result) {
  for (const Plot& plot : all_plots) {
    const fs::path path = job.folder / plot.file_name;
    require_replaceable(path, svg_signature);
    PendingFile file(path);
    file.file().write(plot.draw(analysis, job.name));
    file.publish_unsynced(path);
    result.plots.push_back({std::string(plot.file_name), plot_checksum(path)});
  }
}

void work(const Job& job, Reporter& reporter, const SendResult& send_so_far, JobResult& result) {
  const std::optional<File> file = obtain_graph(job, reporter, send_so_far, result);
  if (!file) return;
  const PreparedGraph graph(*file);
  result.provenance = graph.provenance();
  result.graph_checksum = graph.checksum();
  result.vertices = graph.shape().vertices;
  result.edges = graph.shape().edges;
  if (job.measures.empty() && !job.draws_plots) return;

  const auto term_of = [&](VertexId vertex) { return std::string(graph.vertex_term(vertex)); };
  Analysis analysis(graph.adjacency(), term_of, job.engine, reporter);
  for (const std::string& name : job.measures)
    result.values.push_back({name, measure_named(name).compute(analysis)});
  if (job.draws_plots) draw_plots(job, analysis, result);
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
