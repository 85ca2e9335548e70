#pragma once

#include <string>
#include <vector>

namespace lodgraph::query {

// A SELECT query in which %name% stands for a predicate or a constant of the graph.
struct Shape {
  std::string name;
  std::string family;
  std::string text;
};

// Five each of the families linear, star, snowflake and complex.
std::vector<Shape> built_in_shapes();

}  // namespace lodgraph::query
