#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lodgraph {

enum class Syntax { ntriples, nquads, turtle, trig, n3, rdfxml, jsonld };

constexpr bool is_line_syntax(Syntax syntax) { return syntax == Syntax::ntriples || syntax == Syntax::nquads; }

// As the command line spells them.
std::string_view name_of(Syntax syntax);
std::vector<std::string> syntax_names();

// From a name, an extension or a media type, in any case: "N-Triples", "nt", "application/n-triples".
std::optional<Syntax> syntax_called(std::string_view word);

}  // namespace lodgraph
