#pragma once

#include "prepare/rdf/block.hpp"

namespace lodgraph {

// Reads the block as N-Triples or N-Quads, leaving out the bad lines. It stops early, at `block.lines_end`,
// where the file turns out to be Turtle (`block.is_turtle`) and where only the next block can tell whether it
// does.
void parse_lines(Block& block, const DocumentSettings& settings);

// 0 if there is none. A CR at the very end may be half of a CRLF.
std::size_t after_last_line_end(std::string_view text);

// Of the line that `from` is in, or else the size of the text.
std::size_t after_line_end(std::string_view text, std::size_t from);

LexOptions lex_options_for(const DocumentSettings& settings, bool is_final);

}  // namespace lodgraph
