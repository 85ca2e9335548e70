// The graphs that each dataset has had, and their measures.
#include <ranges>

#include "catalog/catalog.hpp"
#include "runtime/error.hpp"

namespace lodgraph {

std::int64_t Catalog::record_graph(const Dataset& dataset, const GraphRecord& graph) {
  std::int64_t id = 0;
  transaction([&] {
    const std::optional<GraphRecord> current = current_graph(dataset);
    if (graph.is_current && current && current->checksum != graph.checksum) {
      database_.query("UPDATE graphs SET is_current = 0 WHERE dataset = ?", {dataset.id});
      database_.query("DELETE FROM steps WHERE dataset = ? AND step = 'analysis'", {dataset.id});
    }
    id = database_
             .query(
                 "INSERT INTO graphs (dataset, checksum, edges, provenance, downloads, inputs, is_current, "
                 "seal) "
                 "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, checksum_of(?1, ?2, ?3, ?4)) "
                 "ON CONFLICT DO UPDATE SET is_current = max(is_current, ?7), "
                 "downloads = iif(?6 = '', downloads, ?5), inputs = iif(?6 = '', inputs, ?6) RETURNING id",
                 {dataset.id, graph.checksum, count_value(graph.edges), graph.provenance, graph.downloads,
                  graph.inputs, graph.is_current})
             .at(0)
             .integer(0);
  });
  return id;
}

std::vector<GraphRecord> Catalog::graphs(const Dataset& dataset) {
  std::vector<GraphRecord> graphs;
  const std::vector<Row> rows = database_.query(
      "SELECT id, checksum, edges, provenance, downloads, inputs, is_current, made_at, "
      "seal = checksum_of(dataset, checksum, edges, provenance) "
      "FROM graphs WHERE dataset = ? ORDER BY is_current, id",
      {dataset.id});
  for (const Row& row : rows) {
    if (row.integer(8) == 0)
      fail("{0} is damaged in a graph of {1}; `lodgraph catalog remove {1}` forgets that dataset",
           database_.name(), dataset.name);
    graphs.push_back({row.integer(0), row.text(1), row.count(2), row.text(3), row.text(4), row.text(5),
                      row.integer(6) != 0, row.text(7)});
  }
  return graphs;
}

std::optional<GraphRecord> Catalog::current_graph(const Dataset& dataset) {
  const std::vector<GraphRecord> all = graphs(dataset);
  return all.empty() ? std::nullopt : std::optional(all.back());
}

std::vector<std::string> Catalog::views(const GraphRecord& graph) {
  const std::vector<Row> rows =
      database_.query("SELECT DISTINCT view FROM results WHERE graph = ? ORDER BY view", {graph.id});
  return {std::from_range, rows | std::views::transform([](const Row& row) { return row.text(0); })};
}

StoredResults Catalog::results(const Dataset& dataset, const std::string& checksum, const std::string& engine,
                               const std::string& view) {
  StoredResults results;
  const std::vector<Row> rows = database_.query(
      "SELECT measure, measure_version, value, program_version, computed_at, engine = ?3 AND view = ?4, "
      "results.seal = checksum_of(graph, engine, view, measure, value) FROM results "
      "JOIN graphs ON graph = id WHERE dataset = ?1 AND checksum = ?2",
      {dataset.id, checksum, engine, view});
  for (const Row& row : rows) {
    if (row.integer(6) == 0)
      fail("{0} is damaged in a result of {1}; `lodgraph analysis --from-db {1} --recompute` replaces it",
           database_.name(), dataset.name);
    if (row.integer(5) != 0)
      results[row.text(0)] = {static_cast<int>(row.integer(1)), row.value(2), row.text(3), row.text(4)};
  }
  return results;
}

void Catalog::store_results(std::int64_t graph, const std::string& engine, const std::string& view,
                            const StoredResults& results) {
  transaction([&] {
    database_.query(
        "DELETE FROM results WHERE graph = ? AND seal != checksum_of(graph, engine, view, measure, value)",
        {graph});
    for (const auto& [measure, result] : results) {
      database_.query(
          "REPLACE INTO results (graph, engine, view, measure, measure_version, value, program_version, seal) "
          "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, checksum_of(?1, ?2, ?3, ?4, ?6))",
          {graph, engine, view, measure, std::int64_t{result.version}, result.value,
           std::string(LODGRAPH_VERSION)});
    }
  });
}

}  // namespace lodgraph
