#include "cmd/workspace.hpp"

#include <algorithm>
#include <set>

#include "catalog/import/import.hpp"
#include "prepare/lodcc/lodcc.hpp"
#include "runtime/error.hpp"
#include "runtime/text.hpp"

namespace lodgraph {

fs::path lodcc_file_in(const fs::path& folder) {
  if (fs::exists(folder / graph_file_name)) return {};
  for (const char* name : {lodcc_edgelist_name, lodcc_graph_name}) {
    if (fs::is_regular_file(folder / name)) return folder / name;
  }
  return {};
}

Catalog& Workspace::catalog() {
  if (catalog_) return *catalog_;
  create_folder(root_);
  std::error_code missing;
  const auto has_graph = [](const fs::directory_entry& folder) {
    return fs::exists(folder.path() / graph_file_name);
  };
  if (fs::file_size(catalog_path(), missing) == 0 &&
      std::any_of(fs::directory_iterator(root_ / "dumps", missing), {}, has_graph))
    fail("{} is empty, though there are prepared graphs; restore it, or delete it to start a new catalog",
         catalog_path().string());
  return catalog_.emplace(catalog_path());
}

fs::path Workspace::folder_of(const Dataset& dataset) const {
  return (root_ / "dumps" / dataset.folder).lexically_normal();
}

Catalog& Workspace::existing_catalog() {
  if (fs::exists(catalog_path())) return catalog();
  return empty_catalog_ ? *empty_catalog_ : empty_catalog_.emplace(fs::path());
}

Dataset Workspace::listed_or_new(const std::string& name) {
  if (std::optional<Dataset> listed = existing_catalog().find(name)) return *listed;
  Dataset dataset;
  dataset.name = name;
  dataset.folder = existing_catalog().folder_for_new(name);
  return dataset;
}

Dataset Workspace::known_dataset(const std::string& name) {
  Dataset dataset = listed_or_new(name);
  if (dataset.id != 0 || fs::is_directory(folder_of(dataset))) return dataset;
  std::vector<std::string> names;
  std::ranges::transform(existing_catalog().datasets(), std::back_inserter(names), &Dataset::name);
  std::error_code too_long;
  const std::string advice = fs::is_regular_file(name, too_long) ? "" : did_you_mean(name, names);
  fail<UsageError>("there is no dataset '{}' in the workspace {}{}", name, root_.string(),
                   advice.empty() ? "; `lodgraph prepare --from-file NAME SOURCE` makes one" : advice);
}

std::vector<Dataset> Workspace::select(const DatasetFilter& filter) {
  Catalog& catalog = existing_catalog();
  std::vector<Dataset> datasets = filter.names.empty() ? catalog.datasets() : std::vector<Dataset>();
  std::set<std::string> seen;
  for (const std::string& name : filter.names) {
    if (seen.insert(name).second) datasets.push_back(known_dataset(name));
  }

  std::set<std::string> domains;
  for (const std::string& typed : filter.domains) {
    std::vector<std::string> known;
    for (const Dataset& dataset : catalog.datasets()) known.push_back(dataset.description.domain);
    std::erase(known, "");
    std::ranges::sort(known);
    known.erase(std::unique(known.begin(), known.end()), known.end());
    const std::string& domain = *domains.insert(normal_domain(typed)).first;
    if (!std::ranges::contains(known, domain))
      fail<UsageError>("no dataset has the domain '{}'{}", typed, did_you_mean(domain, known));
  }
  const auto has_status = [&](const Dataset& dataset) {
    return std::ranges::any_of(filter.statuses, [&](const std::string& status) {
      if (status != "fragment") return status == status_of(catalog.steps(dataset));
      const std::optional<GraphRecord> graph = catalog.current_graph(dataset);
      return graph && is_probable_fragment(dataset, graph->edges);
    });
  };
  std::erase_if(datasets, [&](const Dataset& dataset) {
    return (!domains.empty() && !domains.contains(dataset.description.domain)) ||
           (!filter.statuses.empty() && !has_status(dataset));
  });
  return datasets;
}

std::vector<Dataset> Workspace::select_some(const DatasetFilter& filter) {
  std::vector<Dataset> datasets = select(filter);
  if (datasets.empty() && existing_catalog().datasets().empty()) {
    fail("the workspace {} has no dataset; `lodgraph catalog import` and `catalog add` list some",
         root_.string());
  }
  for (Dataset& dataset : datasets) {
    if (dataset.id == 0) dataset = catalog().find_or_add(dataset.name);
  }
  return datasets;
}

bool Workspace::has_prepared_graph(const Dataset& dataset) const {
  return fs::exists(folder_of(dataset) / graph_file_name);
}

bool Workspace::has_any_graph(const Dataset& dataset) const {
  return has_prepared_graph(dataset) || !lodcc_file_in(folder_of(dataset)).empty();
}

File Workspace::open_graph(const Dataset& dataset) const {
  if (!has_prepared_graph(dataset))
    throw Error(
        fmt::format(
            "{0} has no prepared graph; `lodgraph prepare --from-db {0}` makes it, or says why it cannot",
            dataset.name),
        "not prepared");
  return File::open(folder_of(dataset) / graph_file_name);
}

}  // namespace lodgraph
