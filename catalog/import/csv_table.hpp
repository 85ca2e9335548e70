// CSV as people and spreadsheets save it. The separator is whichever one reveals the header that a reader
// wants.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lodgraph {

using Cells = std::vector<std::string>;

struct CsvTable {
  Cells first;              // the row that was looked for; a title may stand above it
  std::vector<Cells> rest;  // without empty rows and remarks that begin with #
};

// Nothing if no row satisfies `is_first`, whatever the separator. Fails on bad quotes and on text that is not
// UTF-8.
std::optional<CsvTable> read_csv_table(std::string_view text,
                                       const std::function<bool(const Cells&)>& is_first);

// Only its letters and digits, in lower case: "Max. degree" and max_degree are one heading.
std::string plain_heading(std::string_view heading);

}  // namespace lodgraph
