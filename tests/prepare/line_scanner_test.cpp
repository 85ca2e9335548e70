#include "prepare/rdf/line_scanner.hpp"

#include <doctest/doctest.h>
#include <serd/serd.h>

#include "prepare/rdf/serd_parser.hpp"
#include "runtime/handle.hpp"
#include "tests/prepare/random_rdf.hpp"

namespace lodgraph {
namespace {

std::string as_nquads(const StatementBatch& batch) {
  std::string text;
  append_statements(text, batch);
  return text;
}

// Empty if the scanner leaves the line.
std::string by_scanner(const std::string& line, const BlankNodeScope& scope) {
  StatementBatch batch;
  batch.keeps_graphs = true;
  LineScanner scanner;
  scanner.start(line, scope, true);
  return scanner.scan(0, batch).position == line.size() ? as_nquads(batch) : "";
}

std::string by_lexer_and_serd(const std::string& line, const BlankNodeScope& scope) {
  StatementBatch batch;
  batch.keeps_graphs = true;
  LexOptions options;
  options.strict = true;
  LexedTurtle lexed;
  lex_turtle(line, options, lexed);
  TurtleContext context("a:");
  return parse_with_serd(line, lexed, Grammar::nquads, context, scope, batch) ? "" : as_nquads(batch);
}

// What Serd alone makes of a line, with none of our code in between: its decoded nodes.
std::vector<std::string> nodes_by_serd(const std::string& line) {
  using Nodes = std::vector<std::string>;
  const auto keep = [](void* nodes, SerdStatementFlags, auto... given) {
    for (const SerdNode* node : {given...}) {
      static_cast<Nodes*>(nodes)->push_back(
          node == nullptr ? "" : std::string(node->buf, node->buf + node->n_bytes));
    }
    return SERD_SUCCESS;
  };
  Nodes nodes;
  const Handle<SerdReader, serd_reader_free> reader(
      serd_reader_new(SERD_NQUADS, &nodes, nullptr, nullptr, nullptr, keep, nullptr));
  serd_reader_set_strict(reader.get(), true);
  REQUIRE(serd_reader_read_string(reader.get(), reinterpret_cast<const std::uint8_t*>(line.c_str())) ==
          SERD_SUCCESS);
  REQUIRE(nodes.size() == 6);
  if (nodes[4] == "http://www.w3.org/2001/XMLSchema#string") nodes[4].clear();
  nodes[5] = to_lower(nodes[5]);
  return nodes;
}

}  // namespace

TEST_CASE("the scanner's spelling of a valid line means to Serd what the line does") {
  RandomRdf random(11);
  const BlankNodeScope scope;
  int compared = 0;
  for (int round = 0; round < 5000; ++round) {
    const std::string line = random.line() + '\n';
    CAPTURE(line);
    const std::string spelled = by_scanner(line, scope);
    REQUIRE(spelled.empty() == line.contains("_:é"));
    if (spelled.empty() || line.contains("_:f1")) continue;
    REQUIRE(nodes_by_serd(spelled) == nodes_by_serd(line));
    REQUIRE(by_scanner(spelled, scope) == spelled);
    ++compared;
  }
  CHECK(compared > 3000);
}

TEST_CASE("whatever the scanner takes of a damaged line, Serd takes too, with the same terms") {
  RandomRdf random(12);
  Chance& chance = random.chance();
  int taken = 0;
  int left = 0;
  for (int round = 0; round < 40'000; ++round) {
    std::string line = random.line();
    for (std::size_t edits = chance.below(3); edits > 0; --edits) {
      const std::size_t at = chance.below(line.size());
      const std::size_t removed = chance.below(2);
      line.replace(at, removed,
                   chance.pick({"",
                                " ",
                                "\"",
                                "\\",
                                "<",
                                ">",
                                ".",
                                "_",
                                ":",
                                "@",
                                "^",
                                "-",
                                "#",
                                "u",
                                "D8",
                                "{",
                                "\xE9",
                                {"\0", 1}}));
    }
    line += chance.pick({"\n", "\r\n", "\r"});
    CAPTURE(line);
    const BlankNodeScope scope(chance.below(2), false);
    const std::string spelled = by_scanner(line, scope);
    ++(spelled.empty() ? left : taken);
    if (!spelled.empty() && is_utf8(line)) REQUIRE(spelled == by_lexer_and_serd(line, scope));
  }
  CHECK(taken > 10'000);
  CHECK(left > 10'000);
}

}  // namespace lodgraph
