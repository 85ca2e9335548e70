#include <csv.h>

#include <algorithm>
#include <map>
#include <optional>
#include <span>

#include "catalog/import/import.hpp"
#include "runtime/error.hpp"
#include "runtime/handle.hpp"
#include "runtime/url.hpp"

namespace lodgraph {
namespace {

using Cells = std::vector<std::string>;

struct CsvTable {
  std::vector<Cells> rows{1};  // empty ones too, so that they can be counted
  bool is_whole = true;
};

CsvTable split_csv(std::string_view text, char separator) {
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT_FINI | CSV_STRICT | CSV_REPALL_NL);
  const Handle<csv_parser, csv_free> owner(&parser);
  csv_set_delim(&parser, separator);
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  const auto on_cell = [](void* cell, std::size_t size, void* table) noexcept {
    static_cast<CsvTable*>(table)->rows.back().emplace_back(trimmed({static_cast<const char*>(cell), size}));
  };
  const auto on_row = [](int /*line_end*/, void* table) noexcept {
    static_cast<CsvTable*>(table)->rows.emplace_back();
  };
  CsvTable table;
  table.is_whole = csv_parse(&parser, text.data(), text.size(), on_cell, on_row, &table) == text.size() &&
                   csv_fini(&parser, on_cell, on_row, &table) == 0;
  return table;
}

// Our name for the column that a heading stands for; empty if there is none.
std::string_view column_called(std::string heading) {
  std::erase_if(heading, [](char c) { return !is_letter(c) && !is_digit(c); });
  const std::string word = to_lower(heading);
  if (is_one_of(word, {"name", "dataset", "datasetname", "identifier"})) return "name";
  if (is_one_of(word, {"url", "source", "download", "downloadurl", "dump", "dumpurl", "link", "uri"}))
    return "url";
  if (is_one_of(word, {"licence", "license"})) return "licence";
  if (is_one_of(word, {"format", "mediatype", "mimetype", "syntax"})) return "format";
  if (is_one_of(word, {"checksum", "hash", "sha256", "sha1", "sha512", "md5"})) return "checksum";
  if (is_one_of(word, {"size", "bytes"})) return "size";
  for (const std::string_view plain : {"id", "title", "domain", "triples", "homepage"}) {
    if (word == plain) return plain;
  }
  return {};
}

struct CsvLayout {
  std::size_t first_row = 0;
  std::map<std::string_view, std::size_t> columns;
};

// A title may stand above the header. Without a header, the columns are the name and the URL.
std::optional<CsvLayout> layout_of(const std::vector<Cells>& rows) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].size() > 1 && is_network_url(rows[row][1])) return CsvLayout{row, {{"name", 0}, {"url", 1}}};
    CsvLayout layout{row + 1, {}};
    for (std::size_t column = 0; column < rows[row].size(); ++column)
      layout.columns.emplace(column_called(rows[row][column]), column);
    if (layout.columns.contains("id")) layout.columns.emplace("name", layout.columns["id"]);
    if (layout.columns.contains("name") && layout.columns.contains("url")) return layout;
  }
  return std::nullopt;
}

Entry csv_entry(const Cells& cells, const CsvLayout& layout) {
  const auto cell = [&](std::string_view name) {
    const auto column = layout.columns.find(name);
    return column != layout.columns.end() && column->second < cells.size() ? cells[column->second] : "";
  };
  Resource dump;
  dump.url = cell("url");
  dump.is_full_dump = true;
  dump.media_type = cell("format");
  dump.size = parse_count(cell("size"));
  dump.checksum = parse_checksum(cell("checksum"));
  if (dump.checksum.empty() && !cell("checksum").empty())
    fail("'{}' is not a checksum of MD5, SHA-1 or SHA-2", excerpt(cell("checksum")));
  if (cell("name").empty()) fail("the row of {} has no name", excerpt(dump.url));
  Entry entry{cell("name"),
              {cell("title"), cell("domain"), cell("licence"), cell("homepage"), parse_count(cell("triples"))},
              {dump}};
  const auto is_figure = [](char c) { return (is_digit(c) && c != '0') || !is_ascii(c); };
  if (entry.description.triples == 0 && std::ranges::any_of(cell("triples"), is_figure)) {
    fail("'{}' is not a number of triples", excerpt(cell("triples")));
  }
  return entry;
}

}  // namespace

Imported read_csv_list(std::string_view text) {
  if (const std::size_t valid = utf8_prefix_length(text); valid != text.size()) {
    fail("line {} is not UTF-8; save the list in that encoding", count_line_ends(text.substr(0, valid)) + 1);
  }
  for (const char separator : {',', ';', '\t', '|'}) {
    const CsvTable table = split_csv(text, separator);
    const std::optional<CsvLayout> layout = layout_of(table.rows);
    if (!layout) continue;
    if (!table.is_whole)
      fail("a quote is out of place in the row of '{}'",
           excerpt(table.rows.back().empty() ? "" : table.rows.back().front()));
    std::vector<Entry> entries;
    std::size_t without_url = 0;
    for (const Cells& cells : std::span(table.rows).subspan(layout->first_row)) {
      const bool repeats_header = layout->first_row != 0 && cells == table.rows[layout->first_row - 1];
      const bool is_remark = !cells.empty() && cells.front().starts_with('#');
      if (repeats_header || is_remark || std::ranges::all_of(cells, &std::string::empty)) continue;
      const std::size_t url = layout->columns.at("url");
      if (url < cells.size() && !cells[url].empty()) {
        entries.push_back(csv_entry(cells, *layout));
      } else {
        ++without_url;  // a total, or a line of units
      }
    }
    Imported imported = tidied("csv", std::move(entries));
    imported.without_url = without_url;
    return imported;
  }
  fail(
      "this is no kind of catalog that lodgraph knows; a CSV list needs a header with the columns name and "
      "url");
}

}  // namespace lodgraph
