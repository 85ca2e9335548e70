#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "runtime/file.hpp"
#include "runtime/reporter.hpp"

namespace lodgraph {

using SpellRange = std::function<void(std::string& text, std::uint64_t begin, std::uint64_t end)>;

// Has all threads spell the items 0 to count - 1, a piece at a time, and writes the texts in order.
// `unit` is what the progress calls the items.
void write_in_order(const File& out, std::uint64_t count, const std::string& unit, Reporter& reporter,
                    const SpellRange& spell, std::uint64_t items_per_piece = 4096);

}  // namespace lodgraph
