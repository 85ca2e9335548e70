#include <algorithm>
#include <map>
#include <optional>

#include "catalog/import/csv_table.hpp"
#include "catalog/import/import.hpp"
#include "runtime/error.hpp"
#include "runtime/url.hpp"

namespace lodgraph {
namespace {

// Our name for the column that a heading stands for; empty if there is none.
std::string_view column_called(std::string_view heading) {
  const std::string word = plain_heading(heading);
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
  bool has_header = true;
  std::map<std::string_view, std::size_t> columns;
};

// If a list can begin with this row. Without a header, the columns are the name and the URL.
std::optional<CsvLayout> layout_of(const Cells& row) {
  if (row.size() > 1 && is_network_url(row[1])) return CsvLayout{false, {{"name", 0}, {"url", 1}}};
  CsvLayout layout;
  for (std::size_t column = 0; column < row.size(); ++column)
    layout.columns.emplace(column_called(row[column]), column);
  if (layout.columns.contains("id")) layout.columns.emplace("name", layout.columns["id"]);
  if (layout.columns.contains("name") && layout.columns.contains("url")) return layout;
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
  std::optional<CsvTable> table =
      read_csv_table(text, [](const Cells& row) { return layout_of(row).has_value(); });
  const std::optional<CsvLayout> layout = table ? layout_of(table->first) : std::nullopt;
  if (!table || !layout) {
    fail(
        "this is no kind of catalog that lodgraph knows; a CSV list needs a header with the columns name and "
        "url");
  }
  if (!layout->has_header && !table->first.front().starts_with('#'))
    table->rest.insert(table->rest.begin(), table->first);
  std::vector<Entry> entries;
  std::size_t without_url = 0;
  const std::size_t url = layout->columns.at("url");
  for (const Cells& cells : table->rest) {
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

}  // namespace lodgraph
