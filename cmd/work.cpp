#include "cmd/work.hpp"

#include "cmd/workspace.hpp"
#include "graph/prepared_graph.hpp"
#include "measures/analysis.hpp"
#include "measures/plots.hpp"
#include "measures/registry.hpp"
#include "prepare/prepare.hpp"
#include "runtime/hash.hpp"
#include "runtime/pending_file.hpp"
#include "runtime/svg_chart.hpp"

namespace lodgraph {
namespace {

// The lines that the latest `prepare` left out. It is kept after a failure too, which it may explain.
class RejectedLog {
 public:
  RejectedLog(fs::path path, Reporter& reporter) : path_(std::move(path)), reporter_(reporter) {}

  void add(const std::string& line) {
    if (!file_) {
      require_replaceable(path_, signature);
      file_.emplace(path_).file().write(signature);
    }
    file_->file().write(line + '\n');
  }

  void close() {
    if (file_) {
      file_->publish();
      reporter_.note(fmt::format("{} lists the lines that were left out", path_.string()));
    } else if (starts_with_signature(path_, signature)) {
      fs::remove(path_);
    }
  }

 private:
  static constexpr std::string_view signature = "# lodgraph left out these lines: file, line, cause, text\n";

  fs::path path_;
  Reporter& reporter_;
  std::optional<PendingFile> file_;
};

void prepare_into_folder(const Job& job, const ReadRequest& request, Reporter& reporter) {
  const fs::path path = job.folder / graph_file_name;
  require_replaceable(path, graph_signature);
  create_folder(job.folder);
  RejectedLog log(job.folder / rejected_file_name, reporter);
  try {
    PendingFile graph(path);
    graph.sync_in_background();
    prepare_graph(request, graph.file(), reporter, [&](const std::string& line) { log.add(line); });
    reporter.progress({"syncing", 0, "", 0});
    graph.publish();
  } catch (const Error&) {
    try {
      log.close();
    } catch (const Error& error) {
      reporter.note(error.what());
    }
    throw;
  }
  log.close();
}

File graph_of(const Job& job, Reporter& reporter) {
  ReadRequest request = job.read;
  request.scratch = job.budget.scratch;
  if (job.folder.empty()) {
    File graph = File::scratch(request.scratch);
    prepare_graph(request, graph, reporter);
    return graph;
  }
  if (!request.sources.empty()) prepare_into_folder(job, request, reporter);
  return File::open(job.folder / graph_file_name);
}

void draw_plots(const Job& job, Analysis& analysis, JobResult& result) {
  for (const Plot& plot : all_plots) {
    const fs::path path = job.folder / plot.file_name;
    require_replaceable(path, svg_signature);
    PendingFile file(path);
    file.file().write(plot.draw(analysis, job.name));
    file.publish();
    result.plots.push_back({std::string(plot.file_name), plot_checksum(path)});
  }
}

void work(const Job& job, Reporter& reporter, JobResult& result) {
  const PreparedGraph graph(graph_of(job, reporter));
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

JobResult do_job(const Job& job, Reporter& reporter) {
  JobResult result;
  try {
    work(job, reporter, result);
  } catch (const std::exception& error) {
    result.error = explain(error);
  }
  return result;
}

std::string plot_checksum(const fs::path& path) {
  return starts_with_signature(path, svg_signature)
             ? fmt::format("{:016x}", hash64(File::open(path).read_rest()))
             : "";
}

}  // namespace lodgraph
