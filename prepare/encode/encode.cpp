#include "prepare/encode/encode.hpp"

#include "prepare/encode/dictionary.hpp"
#include "runtime/parallel.hpp"

namespace lodgraph {

ReadCounts encode(BatchSource& source, GraphBuilder& builder, std::vector<Stage> stages) {
  Dictionary vertices(
      "vertices", std::max(4U, thread_count()),
      [&](std::size_t slot) { return std::span(source.batch(slot).nodes); },
      [&](const TermRun& run) { builder.add_vertices(run); });
  Dictionary predicates(
      "predicates", 1 + thread_count() / 8,
      [&](std::size_t slot) { return std::span(source.batch(slot).predicates); },
      [&](const TermRun& run) { builder.add_predicates(run); });

  predicates.append_stages(stages);
  vertices.append_stages(stages);
  stages.push_back(parallel_stage([&](std::size_t slot) {
    const std::span<const VertexId> vertex = vertices.ids(slot);
    const std::span<const PredicateId> predicate = predicates.ids(slot);
    EdgeStore::Lane& lane = builder.edges().lane_of_this_thread();
    for (const StatementBatch::Statement& statement : source.batch(slot).statements) {
      lane.add({vertex[statement.subject], vertex[statement.object], predicate[statement.predicate]});
    }
  }));
  return source.read(stages);
}

}  // namespace lodgraph
