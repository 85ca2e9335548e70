#pragma once

#include <CLI/CLI.hpp>

namespace lodgraph {

const CLI::App& innermost_command(const CLI::App& app);

// Throws a UsageError that says what was probably meant. CLI11 names what it did not expect, but suggests
// nothing.
[[noreturn]] void refuse_command_line(const CLI::App& app, const CLI::ParseError& error);

}  // namespace lodgraph
