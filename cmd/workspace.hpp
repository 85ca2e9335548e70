#pragma once

#include <string>

#include "catalog/catalog.hpp"
#include "runtime/file.hpp"

namespace lodgraph {

// In a dataset's folder.
constexpr const char* graph_file_name = "graph.lodgraph";
constexpr const char* rejected_file_name = "rejected.log";

// The folder that holds lodgraph.db and dumps/NAME/. Nothing is created before something is to be written.
class Workspace {
 public:
  explicit Workspace(fs::path root) : root_(std::move(root)) {}

  Catalog& catalog();
  [[nodiscard]] fs::path folder_of(const Dataset& dataset) const;

  // A dataset of the catalog, or one that only has a folder, whose id is then 0. Otherwise a UsageError that
  // suggests the nearest name.
  Dataset known_dataset(const std::string& name);
  // Fails with advice if the dataset has none.
  [[nodiscard]] File open_graph(const Dataset& dataset) const;

 private:
  [[nodiscard]] fs::path catalog_path() const { return (root_ / "lodgraph.db").lexically_normal(); }

  fs::path root_;
  std::optional<Catalog> catalog_;
};

}  // namespace lodgraph
