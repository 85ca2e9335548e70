#include "cmd/workspace.hpp"

#include "catalog/folder_name.hpp"
#include "runtime/error.hpp"
#include "runtime/text.hpp"

namespace lodgraph {

Catalog& Workspace::catalog() {
  if (catalog_) return *catalog_;
  create_folder(root_);
  return catalog_.emplace(catalog_path());
}

fs::path Workspace::folder_of(const Dataset& dataset) const {
  return (root_ / "dumps" / dataset.folder).lexically_normal();
}

Dataset Workspace::known_dataset(const std::string& name) {
  const bool has_catalog = fs::exists(catalog_path());
  if (std::optional<Dataset> listed = has_catalog ? catalog().find(name) : std::nullopt) return *listed;
  Dataset unlisted;
  unlisted.name = name;
  unlisted.folder = is_safe_folder_name(name) ? name : hashed_folder_name(name);
  if (fs::is_directory(folder_of(unlisted))) return unlisted;
  const std::string advice = did_you_mean(name, has_catalog ? catalog().names() : std::vector<std::string>());
  fail<UsageError>("there is no dataset '{}' in the workspace {}{}", name, root_.string(),
                   advice.empty() ? "; `lodgraph prepare --from-file NAME SOURCE` makes one" : advice);
}

File Workspace::open_graph(const Dataset& dataset) const {
  const fs::path path = folder_of(dataset) / graph_file_name;
  if (!fs::exists(path)) fail("{} has no prepared graph; run `lodgraph prepare` for it first", dataset.name);
  return File::open(path);
}

}  // namespace lodgraph
