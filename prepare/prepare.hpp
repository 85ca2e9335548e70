#pragma once

#include "prepare/rdf/reader.hpp"

namespace lodgraph {

// Reads the dataset and writes its prepared graph to `out`, which is empty. A dataset without a statement is an
// Error.
void prepare_graph(ReadRequest request, const File& out, Reporter& reporter, const RejectionLog& log = {});

}  // namespace lodgraph
