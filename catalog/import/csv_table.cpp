#include "catalog/import/csv_table.hpp"

#include <csv.h>

#include <algorithm>
#include <iterator>

#include "runtime/error.hpp"
#include "runtime/handle.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

struct SplitText {
  std::vector<Cells> rows{1};
  bool is_whole = true;
};

SplitText split_csv(std::string_view text, char separator) {
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT_FINI | CSV_STRICT | CSV_REPALL_NL);
  const Handle<csv_parser, csv_free> owner(&parser);
  csv_set_delim(&parser, separator);
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  const auto on_cell = [](void* cell, std::size_t size, void* table) noexcept {
    static_cast<SplitText*>(table)->rows.back().emplace_back(trimmed({static_cast<const char*>(cell), size}));
  };
  const auto on_row = [](int /*line_end*/, void* table) noexcept {
    static_cast<SplitText*>(table)->rows.emplace_back();
  };
  SplitText table;
  table.is_whole = csv_parse(&parser, text.data(), text.size(), on_cell, on_row, &table) == text.size() &&
                   csv_fini(&parser, on_cell, on_row, &table) == 0;
  return table;
}

bool is_filler(const Cells& cells) {
  return std::ranges::all_of(cells, &std::string::empty) || cells.front().starts_with('#');
}

}  // namespace

std::optional<CsvTable> read_csv_table(std::string_view text,
                                       const std::function<bool(const Cells&)>& is_first) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  if (const std::size_t valid = utf8_prefix_length(text); valid != text.size()) {
    fail("line {} is not UTF-8; save the list in that encoding", count_line_ends(text.substr(0, valid)) + 1);
  }
  for (const char separator : {',', ';', '\t', '|'}) {
    SplitText split = split_csv(text, separator);
    const auto first = std::ranges::find_if(split.rows, is_first);
    if (first == split.rows.end()) continue;
    if (!split.is_whole)
      fail("a quote is out of place in the row of '{}'",
           excerpt(split.rows.back().empty() ? "" : split.rows.back().front()));
    CsvTable table{*first, {std::make_move_iterator(first + 1), std::make_move_iterator(split.rows.end())}};
    std::erase_if(table.rest, [&](const Cells& cells) { return cells == table.first || is_filler(cells); });
    return table;
  }
  return std::nullopt;
}

std::string plain_heading(std::string_view heading) {
  std::string word = to_lower(heading);
  std::erase_if(word, [](char c) { return !is_letter(c) && !is_digit(c); });
  return word;
}

}  // namespace lodgraph
