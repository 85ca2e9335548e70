// Text in columns, two spaces apart.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

namespace lodgraph {

inline std::size_t characters_in(const std::string& text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
}

inline std::vector<std::size_t> column_widths(std::span<const std::vector<std::string>> rows,
                                              std::size_t widest = SIZE_MAX) {
  std::vector<std::size_t> widths(rows.empty() ? 0 : rows.front().size());
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::clamp(characters_in(row[i]), widths[i], widest);
  }
  return widths;
}

// A cell that is too wide pushes the others on.
inline std::string aligned_line(const std::vector<std::string>& cells, const std::vector<std::size_t>& widths) {
  std::string line;
  for (std::size_t i = 0; i < cells.size(); ++i)
    line.append(cells[i]).append(widths[i] + 2 - std::min(widths[i], characters_in(cells[i])), ' ');
  return line.erase(line.find_last_not_of(' ') + 1) + '\n';
}

}  // namespace lodgraph
