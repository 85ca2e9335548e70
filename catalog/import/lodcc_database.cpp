#include <array>

#include "catalog/database.hpp"
#include "catalog/import/import.hpp"
#include "runtime/error.hpp"

namespace lodgraph {

// lodcc has one table for each edition of the cloud, with a column for the URL of each serialisation.
Imported read_lodcc_database(std::string_view bytes) {
  constexpr std::array media_types{
      "application/n-triples", "application/n-quads", "text/turtle", "text/n3", "application/rdf+xml", ""};
  Database database = Database::from_bytes(bytes);
  const std::vector<Row> tables = database.query(
      "SELECT printf('\"%w\"', t.name) FROM sqlite_schema t, pragma_table_info(t.name) c "
      "WHERE t.type = 'table' AND c.name = 'application_n_triples' ORDER BY t.name DESC");
  if (tables.empty()) fail("this database has no table of lodcc's datasets");

  std::vector<Entry> entries;
  for (const Row& table : tables) {
    for (const Row& row : database.query(
             "SELECT name, title, domain, url, application_n_triples, application_n_quads, text_turtle, "
             "text_n3, application_rdf_xml, unknown FROM " +
             table.text(0))) {
      Entry& entry =
          entries.emplace_back(Entry{row.text(0), {row.text(1), row.text(2), {}, row.text(3), 0}, {}});
      // They are all the same data, so the first is the dump and the others can stand in for it.
      Resource dump;
      for (std::size_t i = 0; i < media_types.size(); ++i) {
        if (row.text(4 + i).empty()) continue;
        if (dump.url.empty()) {
          dump.url = row.text(4 + i);
          dump.media_type = media_types.at(i);
          dump.is_full_dump = !dump.media_type.empty();
        } else if (*media_types.at(i) != '\0') {
          dump.mirrors.push_back(row.text(4 + i));
        }
      }
      entry.resources.push_back(std::move(dump));
    }
  }
  return tidied("lodcc", std::move(entries));
}

}  // namespace lodgraph
