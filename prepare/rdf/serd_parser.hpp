#pragma once

#include <optional>
#include <string_view>

#include "prepare/rdf/statement_batch.hpp"
#include "prepare/rdf/turtle_context.hpp"
#include "prepare/rdf/turtle_lexer.hpp"

namespace lodgraph {

enum class Grammar { turtle, nquads, ntriples };

// Has Serd, in strict mode, parse what the lexer made of `source`, and adds the statements to the batch.
// `context` is that at the start of the source. Returns the first fault, the lexer's included. The batch then
// has the statements before the faulty one, and nothing of that one.
std::optional<Fault> parse_with_serd(std::string_view source, const LexedTurtle& lexed, Grammar grammar,
                                     TurtleContext context, const BlankNodeScope& blank_nodes,
                                     StatementBatch& batch);

}  // namespace lodgraph
