#include "prepare/rdf/trig_scanner.hpp"

#include <doctest/doctest.h>

#include <random>

#include "graph/export.hpp"
#include "prepare/rdf/stream_parser.hpp"
#include "prepare/rdf/whole_document.hpp"

namespace lodgraph {
namespace {

struct QuadText : StreamHandler {
  std::string text;

  void take(const Quad& quad, Line /*line*/) override {
    append_statement(text, quad.subject, quad.predicate, quad.object, quad.graph);
  }
  void end_graph(bool /*is_broken*/) override {}
  void report(std::uint64_t /*line*/, const std::string& cause) override { text += cause; }
};

// Statements and graphs, in which now and then a token is any other, or lacks its space.
std::string nearly_trig(std::mt19937_64& random) {
  const std::vector<std::string> nodes{":a",   "p:b-1", ":",  ":1_", "true:x", "<urn:é>", "<http://e.org/a#b>",
                                       "_:b1", "_:f1",  "a:a"};
  const std::vector<std::string> literals{"\"\"",           "\"é #\"", "\"x\"@EN-gb", "\"1\"^^xsd:string",
                                          "\"1\"^^<urn:t>", "-1",      "+1.50",       "007"};
  const std::vector<std::string> odd{".",      ";",         ",",
                                     "{",      "}",         "|",
                                     "a",      "GRAPH",     "# c\n",
                                     "#",      "\"",        "\"\"\"x\"\"\"",
                                     "\"x\"@", "\"x\"@e_n", "\"\xC3\"",
                                     "\"\t\"", "1e3",       "1.",
                                     ".5",     "-",         ":-a",
                                     ":a.b",   ":a:b",      ":é",
                                     "_:",     "_:-",       "q:a",
                                     "<a>",    "<urn:a b>", "[]",
                                     "true",   "^^",        std::string(1, '\0')};
  const auto one_of = [&](const std::vector<std::string>& tokens) { return tokens[random() % tokens.size()]; };
  std::string text;
  const auto add = [&](const std::string& token) {
    text += (random() % 40 == 0 ? one_of(odd) : token) + (random() % 12 == 0 ? "" : " ");
  };
  for (bool is_in_graph = false; text.size() < 300;) {
    if (random() % 3 == 0) {
      if (!is_in_graph) add(one_of(nodes));
      add(std::exchange(is_in_graph, !is_in_graph) ? "}" : "{");
    }
    add(one_of(nodes));
    for (std::string sign = ";"; sign != "."; add(sign = one_of({".", ".", ";", ","}))) {
      if (sign == ";") add(one_of({"a", ":p", "<urn:p>"}));
      add(one_of(random() % 2 == 0 ? nodes : literals));
    }
  }
  return text;
}

TEST_CASE("what the TriG scanner takes, Serd reads alike") {
  const std::vector<std::pair<std::string, std::string>> prefixes{{"", "urn:e:"},
                                                                  {"p", "urn:p:"},
                                                                  {"true", "urn:t:"},
                                                                  {"a", "urn:a:"},
                                                                  {"xsd", "http://www.w3.org/2001/XMLSchema#"}};
  const DocumentSettings settings{Syntax::trig, {}, false, "urn:base", {}};
  std::size_t all_taken = 0;
  for (std::uint64_t seed = 0; seed < 5000; ++seed) {
    std::mt19937_64 random(seed);
    TurtleContext context(settings.base);
    std::string head;
    for (const auto& [name, iri] : prefixes) {
      context.apply({Directive::Kind::prefix, {}, name, iri}, settings.blank_nodes);
      head += fmt::format("@prefix {}: <{}> .\n", name, iri);
    }
    const std::string text = nearly_trig(random);
    QuadText scanned;
    const std::size_t taken = scan_trig(text, 1, context, settings.blank_nodes, scanned);
    all_taken += taken;

    Block block;
    StatementBatch& batch = block.statements;
    batch.keeps_graphs = true;
    parse_whole_document(head + text.substr(0, taken) + (context.is_in_graph() ? "}" : ""), settings, block);
    std::string parsed = block.fault.value_or(Fault()).cause;
    append_statements(parsed, batch);
    CAPTURE(text);
    REQUIRE(scanned.text == parsed);
  }
  CHECK(all_taken > 5000 * 40);
}

TEST_CASE("a stream that turns to TriG in a last line without a line end is read to its end and no further") {
  QuadText read;
  StreamParser parser({Syntax::nquads, {}, false, "urn:base", {}}, read);
  parser.add(std::string(60, ' ') + "<a:s> <a:p> <a:first> .\n<a:g> { <a:s> <a:p> <a:last> }", false, false);
  parser.add("", true, false);
  CHECK(read.text == "<a:s> <a:p> <a:first> .\n<a:s> <a:p> <a:last> <a:g> .\n");
}

}  // namespace
}  // namespace lodgraph
