#pragma once

#include <optional>
#include <string_view>

#include "prepare/rdf/statement_batch.hpp"
#include "prepare/rdf/turtle_context.hpp"
#include "prepare/rdf/turtle_lexer.hpp"

namespace lodgraph {

enum class Grammar { turtle, nquads, ntriples };

// Has Serd, in strict mode, parse what the lexer made of `source`, and adds the statements to the batch.
// `context` goes from the start of the source to its end. Returns the first fault, the lexer's included. The
// batch then has the statements before the faulty one, and nothing of that one. `statements_before` gets the
// size of the batch at each directive that was applied.
std::optional<Fault> parse_with_serd(std::string_view source, const LexedTurtle& lexed, Grammar grammar,
                                     TurtleContext& context, const BlankNodeScope& blank_nodes,
                                     StatementBatch& batch,
                                     std::vector<std::size_t>* statements_before = nullptr);

}  // namespace lodgraph
