// Readers of other people's catalogs. Their messages leave it to the caller to name the file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catalog/entry.hpp"

namespace lodgraph {

struct Imported {
  std::string kind;  // lod-cloud, ckan, datapackage, dcat, csv or lodcc
  std::vector<Entry> entries;
  std::size_t nameless = 0;     // records that had to be left out
  std::size_t without_url = 0;  // rows of a list that were
};

// The LOD Cloud's lod-data.json, a CKAN reply or a datapackage.json. `url` is where it came from, or empty.
Imported read_json_catalog(std::string_view text, const std::string& url);
// One package, which gets this name whatever it calls itself.
Entry read_datapackage(std::string_view text, const std::string& url, const std::string& name);

// Under a header that has at least a name and a URL. Rows with one name are the parts of one dataset.
Imported read_csv_list(std::string_view text);

constexpr std::string_view sqlite_signature = "SQLite format 3";
Imported read_lodcc_database(std::string_view bytes);

// An IRI without its brackets, a blank node with its `_:`, or a literal's text.
struct CatalogTriple {
  std::string subject;
  std::string predicate;
  std::string object;
};
// DCAT and VoID.
Imported read_dcat(const std::vector<CatalogTriple>& triples);

// For the readers.

// "1648890" for "1,648,890" or "1 648 890". Text that is not in groups of three keeps its marks.
std::string without_thousands_marks(std::string_view text);
// 1648890, "1,648,890", " 1 648 890 ", "1.648.890" or "1.6e6". 0 for anything else.
std::uint64_t parse_count(std::string_view text);
// "sha256:AB…" or bare digits; empty unless it has the length of a known hash.
std::string parse_checksum(std::string_view text);
// "Life sciences" and "life-sciences" are life_sciences.
std::string normal_domain(std::string_view text);
// Trims the fields, and merges the entries that have one name.
Imported tidied(std::string kind, std::vector<Entry> entries);

}  // namespace lodgraph
