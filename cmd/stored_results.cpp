#include "cmd/stored_results.hpp"

namespace lodgraph {
namespace {

void take_fullest_engine(Catalog& catalog, const std::string& wanted, ResultRow& row) {
  for (const std::string engine : {"openmp", "igraph"}) {
    if (!wanted.empty() && engine != wanted) continue;
    StoredResults results = catalog.results(row.dataset, row.graph.checksum, engine, row.view);
    if (results.size() <= row.results.size()) continue;
    row.engine = engine;
    row.results = std::move(results);
  }
}

}  // namespace

std::vector<ResultRow> stored_rows(Workspace& workspace, const RowChoice& choice) {
  Catalog& catalog = workspace.existing_catalog();
  std::vector<ResultRow> rows;
  for (const Dataset& dataset : workspace.select(choice.datasets)) {
    for (const GraphRecord& graph : catalog.graphs(dataset)) {
      if (!graph.is_current && !choice.with_history) continue;
      for (const std::string& view : choice.view ? std::vector{*choice.view} : catalog.views(graph)) {
        ResultRow row{dataset, graph, {}, view, {}};
        take_fullest_engine(catalog, choice.engine, row);
        if (!row.results.empty()) rows.push_back(std::move(row));
      }
    }
  }
  return rows;
}

}  // namespace lodgraph
