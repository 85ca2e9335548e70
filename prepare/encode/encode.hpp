#pragma once

#include "graph/graph_builder.hpp"
#include "prepare/rdf/batch_source.hpp"

namespace lodgraph {

// Reads all statements, and gives their terms and edges to the builder. Each batch first passes through
// `stages`.
ReadCounts encode(BatchSource& source, GraphBuilder& builder, std::vector<Stage> stages = {});

}  // namespace lodgraph
