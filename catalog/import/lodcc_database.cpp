#include <array>
#include <map>

#include "catalog/database.hpp"
#include "catalog/import/import.hpp"
#include "runtime/error.hpp"

namespace lodgraph {
namespace {

constexpr std::size_t first_url_column = 4;
constexpr std::array lodcc_media_types{
    "application/n-triples", "application/n-quads", "text/turtle", "text/n3", "application/rdf+xml", ""};

// A row's URLs are all the same data, so the first is the dump and the others can stand in for it.
Resource dump_in(const Row& row) {
  Resource dump;
  for (std::size_t i = 0; i < lodcc_media_types.size(); ++i) {
    const std::string url = row.text(first_url_column + i);
    if (url.empty()) continue;
    if (dump.url.empty()) {
      dump.url = url;
      dump.media_type = lodcc_media_types.at(i);
      dump.is_full_dump = !dump.media_type.empty();
    } else if (*lodcc_media_types.at(i) != '\0') {
      dump.mirrors.push_back(url);
    }
  }
  return dump;
}

}  // namespace

// lodcc has one table for each edition of the cloud, with a column for the URL of each serialisation. Editions
// list different versions of a dataset, so its dumps come from the latest that has any.
Imported read_lodcc_database(std::string_view bytes) {
  Database database = Database::from_bytes(bytes);
  const std::vector<Row> tables = database.query(
      "SELECT printf('\"%w\"', t.name) FROM sqlite_schema t, pragma_table_info(t.name) c "
      "WHERE t.type = 'table' AND c.name = 'application_n_triples' ORDER BY t.name DESC");
  if (tables.empty()) fail("this database has no table of lodcc's datasets");

  std::vector<Entry> entries;
  // By dataset, and apart for the URLs of unknown syntax, which must not displace an earlier edition's dump.
  std::map<std::pair<std::string, bool>, std::string> latest_table;
  for (const Row& table : tables) {
    for (const Row& row : database.query(
             "SELECT name, title, domain, url, application_n_triples, application_n_quads, text_turtle, "
             "text_n3, application_rdf_xml, unknown FROM " +
             table.text(0))) {
      Entry& entry =
          entries.emplace_back(Entry{row.text(0), {row.text(1), row.text(2), {}, row.text(3), 0}, {}});
      Resource dump = dump_in(row);
      if (dump.url.empty()) continue;
      const auto latest = latest_table.emplace(std::pair(entry.name, dump.is_full_dump), table.text(0)).first;
      if (latest->second == table.text(0)) entry.resources.push_back(std::move(dump));
    }
  }
  return tidied("lodcc", std::move(entries));
}

}  // namespace lodgraph
