#include "prepare/convert.hpp"

#include "graph/export.hpp"

namespace lodgraph {

ReadCounts convert(const ReadRequest& request, bool keeps_graphs, const File& out, Reporter& reporter) {
  StatementReader reader(request, keeps_graphs, reporter, {});
  std::vector<std::string> texts(pipeline_slots());
  const auto spell = [&](std::size_t slot) {
    const StatementBatch& batch = reader.batch(slot);
    texts[slot].clear();
    for (std::size_t i = 0; i < batch.statements.size(); ++i) {
      const auto [subject, predicate, object] = batch.statements[i];
      append_statement(texts[slot], batch.nodes[subject], batch.predicates[predicate], batch.nodes[object],
                       keeps_graphs ? batch.graphs[i] : "");
    }
  };
  return reader.read({parallel_stage(spell), ordered_stage([&](std::size_t slot) { out.write(texts[slot]); })},
                     {});
}

}  // namespace lodgraph
