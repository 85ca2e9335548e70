#pragma once

#include "prepare/rdf/block.hpp"

namespace lodgraph {

// Reads the block as N-Triples or N-Quads, leaving out the bad lines. It stops early, at `block.lines_end`,
// where the file turns out to be Turtle (`block.is_turtle`) and where only the next block can tell whether it
// does.
void parse_lines(Block& block, const DocumentSettings& settings);

LexOptions lex_options_for(const DocumentSettings& settings, bool is_final);

}  // namespace lodgraph
