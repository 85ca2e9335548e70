#pragma once

#include "prepare/rdf/reader.hpp"

namespace lodgraph {

// Streams the dataset's statements to `out` as canonical N-Triples, or as N-Quads if `keeps_graphs`, in the
// order of the input and with their repeats.
ReadCounts convert(const ReadRequest& request, bool keeps_graphs, const File& out, Reporter& reporter);

}  // namespace lodgraph
