#include <doctest/doctest.h>

#include <map>

#include "prepare/rdf/whole_document.hpp"

namespace lodgraph {
namespace {

// Contexts by their IRIs, and how often each was asked for.
struct ContextShelf {
  std::map<std::string, std::string> contexts;
  std::map<std::string, int> requests{};

  RemoteContext operator()(const std::string& iri) {
    ++requests[iri];
    if (!contexts.contains(iri)) fail("not on the shelf");
    return {iri, R"({"@context": )" + contexts.at(iri) + "}"};
  }
};

// The predicates of the statements, or the cause of the fault.
std::string jsonld_predicates(std::string_view text, ContextLoader load, std::string outer_context = "") {
  const DocumentSettings settings{Syntax::jsonld,          {}, false, "http://h/doc", {}, std::move(load),
                                  std::move(outer_context)};
  Block block;
  parse_whole_document(text, settings, block);
  if (block.fault) return block.fault->cause;
  std::string predicates;
  for (const auto& statement : block.statements.statements)
    predicates += block.statements.predicates[statement.predicate];
  return predicates;
}

}  // namespace

TEST_CASE("a remote context is asked for once, and names others relative to itself") {
  ContextShelf shelf{{{"http://h/d/one", R"(["two", {"p": {"@id": "a:p", "@context": "one"}}])"},
                      {"http://h/d/two", R"({"q": "a:q"})"}}};
  CHECK(jsonld_predicates(R"([{"@context": "d/one", "p": {"q": 1}}, {"@context": [{}, "d/one"], "q": 1}])",
                          std::ref(shelf)) == "<a:p><a:q><a:q>");
  CHECK(shelf.requests == std::map<std::string, int>{{"http://h/d/one", 1}, {"http://h/d/two", 1}});
}

TEST_CASE("an imported context and an outer one yield to the document's own") {
  ContextShelf shelf{{{"http://h/c", R"({"p": "x:p", "q": "x:q", "x": "http://old/"})"}}};
  CHECK(jsonld_predicates(R"({"@context": {"@import": "c", "x": "http://new/", "q": "a:q"}, "p": 1, "q": 1})",
                          std::ref(shelf)) == "<http://new/p><a:q>");
  CHECK(jsonld_predicates(R"({"@context": {"q": "a:q"}, "p": 1, "q": 1})", std::ref(shelf), "http://h/c") ==
        "<http://old/p><a:q>");
  CHECK(jsonld_predicates(R"({"@context": [{"@import": "c", "@protected": true}, {"p": "a:p"}]})",
                          std::ref(shelf))
            .contains("protected term redefinition"));
}

TEST_CASE("a remote context that cannot be used is a fault") {
  ContextShelf shelf{{{"http://h/loop", R"("loop")"}, {"http://h/bad", "{"}, {"http://h/more", "{}}, {"}}};
  const auto fault_with = [&](const std::string& iri) {
    return jsonld_predicates(R"({"@context": ")" + iri + "\"}", std::ref(shelf));
  };
  CHECK(fault_with("loop").contains("context overflow"));
  CHECK(fault_with("bad").contains("<http://h/bad>: JSON error"));
  CHECK(fault_with("more").contains("<http://h/more>: JSON error"));
  CHECK(fault_with("gone").contains("<http://h/gone>: not on the shelf"));
}

TEST_CASE("an exception of the loader that is no Error passes through the parser") {
  const auto suspend = [](const std::string&) -> RemoteContext { throw std::logic_error("later"); };
  CHECK_THROWS_AS(jsonld_predicates(R"({"@context": {"p": {"@id": "a:p", "@context": "c"}}})", suspend),
                  std::logic_error);
}

}  // namespace lodgraph
