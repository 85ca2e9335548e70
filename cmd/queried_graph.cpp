#include "cmd/queried_graph.hpp"

#include <unistd.h>

#include "runtime/pending_file.hpp"
#include "runtime/scratch.hpp"

namespace lodgraph {
namespace {

// It has checksums, and so need not wait for the disk.
File build_query_index(const PreparedGraph& graph, const fs::path& path) {
  if (::access(path.parent_path().c_str(), W_OK) != 0) {
    File scratch = new_scratch_file();
    query::write_query_index(graph, scratch);
    return scratch;
  }
  require_replaceable(path, graph_signature);
  PendingFile pending(path);
  query::write_query_index(graph, pending.file());
  pending.publish_unsynced(path);
  return File::open(path);
}

}  // namespace

QueriedGraph::QueriedGraph(const std::string& name, const Context& context) {
  Workspace workspace(context.settings.workspace);
  const Dataset dataset = workspace.known_dataset(name);
  const PreparedGraph& graph = prepared_.emplace(workspace.open_graph(dataset));
  folder_ = workspace.folder_of(dataset);
  const fs::path path = folder_ / query_index_name;
  try {
    if (query::is_index_of(graph, path)) indexed_.emplace(graph, File::open(path));
  } catch (const Error& damage) {
    context.display.debug(name, damage.what());
  }
  if (indexed_) return;
  DisplayReporter reporter(context.display, name);
  reporter.progress({"indexing", 0, "", 0});
  indexed_.emplace(graph, build_query_index(graph, path));
}

}  // namespace lodgraph
