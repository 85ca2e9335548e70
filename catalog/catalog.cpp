#include "catalog/catalog.hpp"

#include <nlohmann/json.hpp>

#include "catalog/folder_name.hpp"
#include "catalog/schema.hpp"

namespace lodgraph {

Catalog::Catalog(const fs::path& path) : database_(path, Database::Mode::read_write) {
  ensure_schema(database_, path);
}

std::vector<std::string> Catalog::names() {
  std::vector<std::string> names;
  for (const Row& row : database_.query("SELECT name FROM datasets ORDER BY name"))
    names.push_back(row.text(0));
  return names;
}

std::optional<Dataset> Catalog::find(const std::string& name) {
  const std::vector<Row> rows =
      database_.query("SELECT id, folder, include, exclude FROM datasets WHERE name = ?", {name});
  if (rows.empty()) return std::nullopt;
  const Row& row = rows.front();
  return Dataset{row.integer(0), name, row.text(1), nlohmann::json::parse(row.text(2)),
                 nlohmann::json::parse(row.text(3))};
}

Dataset Catalog::find_or_add(const std::string& name) {
  transaction([&] {
    // The plain folder name is ignored if it differs only in case from another dataset's.
    constexpr std::string_view add = "INSERT OR IGNORE INTO datasets (name, folder) VALUES (?, ?)";
    if (is_safe_folder_name(name)) database_.query(add, {name, name});
    database_.query(add, {name, hashed_folder_name(name)});
  });
  return find(name).value();
}

void Catalog::remember_members(const Dataset& dataset) {
  database_.query("UPDATE datasets SET include = ?, exclude = ? WHERE id = ?",
                  {nlohmann::json(dataset.include).dump(), nlohmann::json(dataset.exclude).dump(), dataset.id});
}

void Catalog::record_step(const Dataset& dataset, const StepOutcome& outcome) {
  database_.query(
      "REPLACE INTO steps (dataset, step, status, error, seconds, peak_memory) VALUES (?, ?, ?, ?, ?, ?)",
      {dataset.id, outcome.step, outcome.status, outcome.error, outcome.seconds,
       count_value(outcome.peak_memory)});
}

std::int64_t Catalog::record_graph(const Dataset& dataset, const std::string& checksum,
                                   const std::string& provenance) {
  std::int64_t id = 0;
  transaction([&] {
    database_.query("UPDATE graphs SET is_current = 0 WHERE dataset = ?", {dataset.id});
    id = database_
             .query(
                 "INSERT INTO graphs (dataset, checksum, provenance, is_current) VALUES (?, ?, ?, 1) "
                 "ON CONFLICT DO UPDATE SET is_current = 1 RETURNING id",
                 {dataset.id, checksum, provenance})
             .at(0)
             .integer(0);
  });
  return id;
}

StoredResults Catalog::results(const Dataset& dataset, const std::string& checksum, const std::string& engine) {
  StoredResults results;
  for (const Row& row :
       database_.query("SELECT measure, measure_version, value FROM results JOIN graphs ON graph = id "
                       "WHERE dataset = ? AND checksum = ? AND engine = ?",
                       {dataset.id, checksum, engine})) {
    results[row.text(0)] = {static_cast<int>(row.integer(1)), row.value(2)};
  }
  return results;
}

void Catalog::store_results(std::int64_t graph, const std::string& engine, const StoredResults& results,
                            const std::string& program_version) {
  transaction([&] {
    for (const auto& [measure, result] : results) {
      database_.query(
          "REPLACE INTO results (graph, engine, measure, measure_version, value, program_version) "
          "VALUES (?, ?, ?, ?, ?, ?)",
          {graph, engine, measure, std::int64_t{result.version}, result.value, program_version});
    }
  });
}

}  // namespace lodgraph
