#include "prepare/rdf/syntax.hpp"

#include <algorithm>
#include <array>

#include "runtime/text.hpp"

namespace lodgraph {
namespace {

struct SyntaxNames {
  Syntax syntax{};
  std::array<std::string_view, 4> names;  // the first is ours; all are without punctuation
};

constexpr std::array<SyntaxNames, 7> known_syntaxes{{
    {Syntax::ntriples, {"ntriples", "nt", "applicationntriples"}},
    {Syntax::nquads, {"nquads", "nq", "applicationnquads"}},
    {Syntax::turtle, {"turtle", "ttl", "textturtle", "applicationxturtle"}},
    {Syntax::trig, {"trig", "applicationtrig"}},
    {Syntax::n3, {"n3", "notation3", "textn3"}},
    {Syntax::rdfxml, {"rdfxml", "rdf", "rdfs", "applicationrdfxml"}},
    {Syntax::jsonld, {"jsonld", "applicationldjson"}},
}};

}  // namespace

std::string_view name_of(Syntax syntax) {
  return known_syntaxes.at(static_cast<std::size_t>(syntax)).names.front();
}

std::vector<std::string> syntax_names() {
  std::vector<std::string> names;
  names.reserve(known_syntaxes.size());
  for (const SyntaxNames& known : known_syntaxes) names.emplace_back(known.names.front());
  return names;
}

std::optional<Syntax> syntax_called(std::string_view word) {
  std::string plain = to_lower(word);
  std::erase_if(plain, [](char c) { return "-_/+."sv.contains(c); });
  for (const SyntaxNames& known : known_syntaxes) {
    if (!plain.empty() && std::ranges::contains(known.names, plain)) return known.syntax;
  }
  return std::nullopt;
}

}  // namespace lodgraph
