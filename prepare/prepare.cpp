#include "prepare/prepare.hpp"

#include <unistd.h>

#include <algorithm>

#include "graph/graph_builder.hpp"
#include "prepare/encode/dictionary.hpp"
#include "runtime/parallel.hpp"

namespace lodgraph {
namespace {

ReadCounts encode(const ReadRequest& request, GraphBuilder& builder, Reporter& reporter,
                  const RejectionLog& log) {
  StatementReader reader(request, false, reporter, log);
  Dictionary vertices(
      "vertices", std::max(4U, thread_count()),
      [&](std::size_t slot) { return std::span(reader.batch(slot).nodes); },
      [&](const TermRun& run) { builder.add_vertices(run); });
  Dictionary predicates(
      "predicates", 1 + thread_count() / 8,
      [&](std::size_t slot) { return std::span(reader.batch(slot).predicates); },
      [&](const TermRun& run) { builder.add_predicates(run); });

  std::vector<Stage> stages;
  predicates.append_stages(stages);
  vertices.append_stages(stages);
  stages.push_back(parallel_stage([&](std::size_t slot) {
    const std::span<const VertexId> vertex = vertices.ids(slot);
    const std::span<const PredicateId> predicate = predicates.ids(slot);
    EdgeStore::Lane& lane = builder.edges().lane_of_this_thread();
    for (const StatementBatch::Statement& statement : reader.batch(slot).statements) {
      lane.add({vertex[statement.subject], vertex[statement.object], predicate[statement.predicate]});
    }
  }));
  return reader.read(stages);
}

void build(const ReadRequest& request, const File& out, Reporter& reporter, const RejectionLog& log) {
  GraphBuilder builder(out);
  Provenance provenance{{}, request.options, encode(request, builder, reporter, log)};
  if (provenance.counts.statements == 0) {
    fail("{}: there is no RDF statement in it",
         request.sources.front() == "-" ? "standard input" : request.sources.front());
  }
  std::ranges::transform(request.sources, std::back_inserter(provenance.sources), last_part_of);
  builder.finish(provenance, reporter);
}

}  // namespace

void prepare_graph(ReadRequest request, const File& out, Reporter& reporter, const RejectionLog& log) {
  const bool can_read_again = std::ranges::all_of(request.sources, [](const std::string& source) {
    return source != "-" && (fs::is_regular_file(source) || fs::is_directory(source));
  });
  while (true) {
    try {
      return build(request, out, reporter, log);
    } catch (const LateUnsupportedFile& late) {
      if (!can_read_again || !request.unsupported.insert(late.path_and_format()).second) throw;
      reporter.note(fmt::format("{}; starting again, to see if it has a twin", late.what()));
      if (::ftruncate(out.descriptor(), 0) != 0) fail_with_errno("write", out.name());
    }
  }
}

}  // namespace lodgraph
