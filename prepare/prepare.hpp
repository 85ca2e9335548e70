#pragma once

#include "prepare/rdf/reader.hpp"

namespace lodgraph {

// What `prepare_graph` can write beside the graph.
struct SideOutputs {
  RejectionLog log;
  const File* lodcc_edgelist = nullptr;
  std::function<void()> clear_log = [] {};  // before the reading starts again
};

// Reads the dataset and writes its prepared graph to `out`, which is empty. A dataset without a statement is an
// Error.
void prepare_graph(ReadRequest request, const File& out, Reporter& reporter, const SideOutputs& side = {});

}  // namespace lodgraph
