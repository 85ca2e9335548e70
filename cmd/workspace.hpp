#pragma once

#include <string>
#include <string_view>

#include "catalog/catalog.hpp"
#include "runtime/file.hpp"

namespace lodgraph {

// In a dataset's folder.
constexpr const char* graph_file_name = "graph.lodgraph";
constexpr const char* query_index_name = "query-index.lodgraph";
constexpr const char* downloads_folder_name = "downloads";
constexpr const char* rejected_file_name = "rejected.log";
constexpr std::string_view rejected_signature = "# lodgraph left out these lines: file, line, cause, text\n";

// lodcc's edgelist or graph, if the folder has one and no prepared graph. Otherwise empty.
fs::path lodcc_file_in(const fs::path& folder);

struct DatasetFilter {
  std::vector<std::string> names;  // none: every dataset
  std::vector<std::string> domains;
  std::vector<std::string> statuses;
};

// The folder that holds lodgraph.db and dumps/NAME/. Nothing is created before something is to be written.
class Workspace {
 public:
  explicit Workspace(fs::path root) : root_(std::move(root)) {}

  Catalog& catalog();
  // For reading only: empty, and in memory, if the workspace has none yet.
  Catalog& existing_catalog();
  [[nodiscard]] fs::path folder_of(const Dataset& dataset) const;

  // That of the catalog, or else one with the id 0 and the folder that it would get.
  Dataset listed_or_new(const std::string& name);
  // A dataset of the catalog, or one that only has a folder, whose id is then 0. Otherwise a UsageError that
  // suggests the nearest name.
  Dataset known_dataset(const std::string& name);
  // Those that are named, in that order, or else all; narrowed by domain and status.
  std::vector<Dataset> select(const DatasetFilter& filter);
  // The same for a command that will write: all are in the catalog afterwards, and an empty catalog is an
  // Error.
  std::vector<Dataset> select_some(const DatasetFilter& filter);

  [[nodiscard]] bool has_prepared_graph(const Dataset& dataset) const;
  // A prepared one, or one that lodcc left.
  [[nodiscard]] bool has_any_graph(const Dataset& dataset) const;
  // Fails with advice if the dataset has no prepared one.
  [[nodiscard]] File open_graph(const Dataset& dataset) const;

 private:
  [[nodiscard]] fs::path catalog_path() const { return (root_ / "lodgraph.db").lexically_normal(); }

  fs::path root_;
  std::optional<Catalog> catalog_;
  std::optional<Catalog> empty_catalog_;
};

}  // namespace lodgraph
