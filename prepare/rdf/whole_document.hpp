#pragma once

#include <string_view>

#include "prepare/rdf/block.hpp"

namespace lodgraph {

// Parses a document that is in memory, on the calling thread alone. Its statements, its rejected lines and its
// fault are then the block's.
void parse_whole_document(std::string_view text, const DocumentSettings& settings, Block& block);

}  // namespace lodgraph
