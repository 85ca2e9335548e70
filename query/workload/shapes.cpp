#include "query/workload/shapes.hpp"

#include <array>
#include <string_view>

namespace lodgraph::query {
namespace {

// A name, whose first word is the family, and the lines of the pattern. Each has a constant, which keeps its
// answers few on a large graph.
// clang-format off
constexpr auto shape_rows = std::to_array<std::pair<std::string_view, std::string_view>>({
  {"linear-forward", "%c% %p1% ?a .\n?a %p2% ?b ."},
  {"linear-backward", "?a %p1% ?b .\n?b %p2% %c% ."},
  {"linear-long", "%c% %p1% ?a .\n?a %p2% ?b .\n?b %p3% ?d ."},
  {"linear-through", "?a %p1% ?b .\n?b %p2% ?d .\n?d %p3% ?e .\n?e %p4% %c% ."},
  {"linear-siblings", "%c% %p1% ?a .\n?b %p1% ?a .\n?b %p2% ?d ."},

  {"star-small", "?a %p1% %c% .\n?a %p2% ?b .\n?a %p3% ?d ."},
  {"star-wide", "?a %p1% %c% .\n?a %p2% ?b .\n?a %p3% ?d .\n?a %p4% ?e .\n?a %p5% ?f ."},
  {"star-selective", "?a %p1% %c1% .\n?a %p2% %c2% .\n?a %p3% ?b .\n?a %p4% ?d ."},
  {"star-mixed", "?a %p1% %c% .\n?a %p2% ?b .\n?d %p3% ?a ."},
  {"star-described", "%c% %p1% ?a .\n?a %p2% ?b .\n?a %p3% ?d .\n?a %p4% ?e ."},

  {"snowflake-pair", "?a %p1% %c% .\n?a %p2% ?b .\n?a %p3% ?d .\n?d %p4% ?e .\n?d %p5% ?f ."},
  {"snowflake-arms", "?a %p1% %c% .\n?a %p2% ?b .\n?b %p3% ?d .\n?a %p4% ?e .\n?e %p5% ?f ."},
  {"snowflake-far", "?a %p1% ?b .\n?a %p2% ?d .\n?a %p3% ?e .\n?e %p4% %c% .\n?e %p5% ?f ."},
  {"snowflake-meeting", "?a %p1% %c1% .\n?a %p2% ?b .\n?d %p2% ?b .\n?d %p3% %c2% .\n?d %p4% ?e ."},
  {"snowflake-chain", "?a %p1% %c% .\n?a %p2% ?b .\n?b %p3% ?d .\n?b %p4% ?e .\n?e %p5% ?f .\n?e %p6% ?g ."},

  {"complex-triangle", "?a %p1% %c% .\n?a %p2% ?b .\n?a %p3% ?d .\n?b %p4% ?d ."},
  {"complex-square", "?a %p1% %c% .\n?a %p2% ?b .\n?a %p3% ?d .\n?e %p2% ?b .\n?e %p3% ?d .\nFILTER (!sameTerm(?a, ?e))"},
  {"complex-optional", "?a %p1% %c% .\n?a %p2% ?b .\n?a %p3% ?d .\nOPTIONAL { ?b %p4% ?e }"},
  {"complex-compared", "%c% %p1% ?a .\n?a %p2% ?b .\n?a %p3% ?d .\n?d %p2% ?e .\nFILTER (!sameTerm(?b, ?e))"},
  {"complex-tree", "?a %p1% %c% .\n?a %p2% ?b .\n?a %p3% ?d .\n?d %p4% ?e .\n?d %p5% ?f .\n?g %p6% ?a .\n?g %p7% ?h ."},
});
// clang-format on

}  // namespace

std::vector<Shape> built_in_shapes() {
  std::vector<Shape> shapes;
  for (const auto& [name, lines] : shape_rows) {
    std::string text = "SELECT * WHERE {\n  ";
    for (const char c : lines) text += c == '\n' ? "\n  " : std::string(1, c);
    shapes.push_back({std::string(name), std::string(name.substr(0, name.find('-'))), text + "\n}\n"});
  }
  return shapes;
}

}  // namespace lodgraph::query
