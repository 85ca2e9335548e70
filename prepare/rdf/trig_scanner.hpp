// The fast path for TriG in a stream. As the line scanner does, it takes only statements that it can prove
// valid, and leaves the others to the lexer and Serd: those with brackets, escapes, relative IRIs or rare
// characters.
#pragma once

#include <string_view>

#include "prepare/rdf/stream_handler.hpp"
#include "prepare/rdf/turtle_context.hpp"

namespace lodgraph {

// Passes on whole statements and braces from the start of `text`, and returns how much of it that was. A NUL
// must follow the text, which stops every search. `first_line` is the number of its first line.
std::size_t scan_trig(std::string_view text, std::uint64_t first_line, TurtleContext& context,
                      const BlankNodeScope& blank_nodes, StreamHandler& handler);

}  // namespace lodgraph
