// The inputs of `stream`: whose they are, and what they held.
#pragma once

#include "cmd/commands.hpp"
#include "query/stream/engine.hpp"

namespace lodgraph {

// Of each --input [IRI=]FILE. One without an IRI is of the one stream that has no other.
std::vector<query::StreamInput> bind_inputs(const std::vector<std::string>& typed,
                                            const std::vector<query::WindowClause>& windows,
                                            const Prefixes& prefixes);

// Tells the user what was read and what was left out.
ExitStatus sum_up(const query::StreamCounts& counts, const query::StreamPlan& plan, Display& display);

}  // namespace lodgraph
