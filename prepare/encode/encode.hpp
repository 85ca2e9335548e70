#pragma once

#include "graph/graph_builder.hpp"
#include "prepare/rdf/batch_source.hpp"

namespace lodgraph {

// Reads all statements, and gives their terms and edges to the builder. Each batch first passes through
// `stages`. Whenever the tables have filled their share of the memory, they go to disk (spilled_terms.hpp).
ReadCounts encode(BatchSource& source, GraphBuilder& builder, Reporter& reporter,
                  std::vector<Stage> stages = {});

}  // namespace lodgraph
