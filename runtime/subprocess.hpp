#pragma once

#include <string>
#include <vector>

namespace lodgraph {

// Runs a program from the PATH, without a shell, and returns its standard output. If it fails, the Error has
// what it wrote to standard error.
std::string output_of(std::vector<std::string> words);

}  // namespace lodgraph
