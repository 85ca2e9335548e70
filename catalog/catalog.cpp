// Datasets, their sources and their steps.
#include "catalog/catalog.hpp"

#include <algorithm>

#include "catalog/folder_name.hpp"
#include "catalog/schema.hpp"
#include "runtime/json_fields.hpp"

namespace lodgraph {
namespace {

constexpr std::array<const char*, 3> step_names{"download", "prepare", "analysis"};

const std::string select_datasets =
    "SELECT id, name, folder, title, domain, licence, homepage, triples, include, exclude FROM datasets ";

std::vector<std::string> list_in(const Row& row, std::size_t column) {
  return nlohmann::json::parse(row.text(column));
}

Dataset dataset_in(const Row& row) {
  return {row.integer(0),  row.text(1),
          row.text(2),     {row.text(3), row.text(4), row.text(5), row.text(6), row.count(7)},
          list_in(row, 8), list_in(row, 9)};
}

}  // namespace

std::string name_of(Step step) { return step_names.at(static_cast<std::size_t>(step)); }

std::string status_of(const std::vector<StepOutcome>& steps) {
  for (const StepOutcome& outcome : steps) {
    if (outcome.status != "done") return outcome.status;
  }
  if (steps.empty()) return "new";
  return std::array{"downloaded", "prepared", "analysed"}.at(static_cast<std::size_t>(steps.back().step));
}

Catalog::Catalog(const fs::path& path) : database_(path) { ensure_schema(database_, path); }

std::vector<Dataset> Catalog::datasets() {
  std::vector<Dataset> datasets;
  std::ranges::transform(database_.query(select_datasets + "ORDER BY name"), std::back_inserter(datasets),
                         dataset_in);
  return datasets;
}

std::optional<Dataset> Catalog::find(const std::string& name) {
  const std::vector<Row> rows = database_.query(select_datasets + "WHERE name = ?", {name});
  return rows.empty() ? std::nullopt : std::optional(dataset_in(rows.front()));
}

// The column is compared without regard to case.
std::string Catalog::folder_for_new(const std::string& name) {
  const bool keeps_name =
      is_safe_folder_name(name) && database_.query("SELECT 1 FROM datasets WHERE folder = ?", {name}).empty();
  return keeps_name ? name : hashed_folder_name(name);
}

Dataset Catalog::find_or_add(const std::string& name) {
  transaction([&] {
    database_.query("INSERT OR IGNORE INTO datasets (name, folder) VALUES (?, ?)",
                    {name, folder_for_new(name)});
  });
  return find(name).value();
}

void Catalog::remove(const Dataset& dataset) {
  database_.query("DELETE FROM datasets WHERE id = ?", {dataset.id});
}

void Catalog::remember_members(const Dataset& dataset) {
  database_.query("UPDATE datasets SET include = ?, exclude = ? WHERE id = ?",
                  {to_text(dataset.include), to_text(dataset.exclude), dataset.id});
}

void Catalog::merge(const Entry& entry, const std::string& origin) {
  transaction([&] {
    const std::int64_t id = find_or_add(entry.name).id;
    const auto& [title, domain, licence, homepage, triples] = entry.description;
    database_.query(
        "UPDATE datasets SET title = iif(?1 = '', title, ?1), domain = iif(?2 = '', domain, ?2), "
        "licence = iif(?3 = '', licence, ?3), homepage = iif(?4 = '', homepage, ?4), triples = iif(?5 = 0, "
        "triples, ?5) WHERE id = ?6",
        {title, domain, licence, homepage, count_value(triples), id});
    if (entry.resources.empty()) return;
    database_.query("DELETE FROM sources WHERE dataset = ? AND origin = ?", {id, origin});
    for (const Resource& resource : entry.resources) {
      database_.query(
          "INSERT INTO sources (dataset, origin, url, is_full_dump, title, media_type, size, checksum, "
          "mirrors) "
          "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
          {id, origin, resource.url, resource.is_full_dump, resource.title, resource.media_type,
           count_value(resource.size), resource.checksum, to_text(resource.mirrors)});
    }
  });
}

std::vector<Resource> Catalog::resources(const Dataset& dataset) {
  std::vector<Resource> resources;
  const std::vector<Row> rows = database_.query(
      "SELECT url, is_full_dump, title, media_type, size, checksum, mirrors, origin "
      "FROM sources WHERE dataset = ? ORDER BY id",
      {dataset.id});
  resources.reserve(rows.size());
  for (const Row& row : rows) {
    resources.push_back({row.text(0), row.integer(1) != 0, row.text(2), row.text(3), row.count(4), row.text(5),
                         list_in(row, 6), row.text(7)});
  }
  return resources;
}

void Catalog::record_step(const Dataset& dataset, const StepOutcome& outcome) {
  transaction([&] {
    database_.query(
        "REPLACE INTO steps (dataset, step, status, cause, error, seconds, peak_memory) VALUES (?, ?, ?, ?, ?, "
        "?, ?)",
        {dataset.id, name_of(outcome.step), outcome.status, outcome.cause, outcome.error, outcome.seconds,
         count_value(outcome.peak_memory)});
    if (outcome.step == Step::prepare && outcome.status == "done") {
      database_.query("DELETE FROM steps WHERE dataset = ? AND status != 'done'", {dataset.id});
    }
  });
}

void Catalog::forget_steps_after_download(const Dataset& dataset) {
  database_.query("DELETE FROM steps WHERE dataset = ? AND step != 'download'", {dataset.id});
}

std::vector<StepOutcome> Catalog::steps(const Dataset& dataset) {
  std::vector<StepOutcome> steps;
  for (const Step step : {Step::download, Step::prepare, Step::analysis}) {
    const std::vector<Row> rows = database_.query(
        "SELECT status, cause, error, seconds, peak_memory, ended_at FROM steps "
        "WHERE dataset = ? AND step = ?",
        {dataset.id, name_of(step)});
    for (const Row& row : rows) {
      steps.push_back({step, row.text(0), row.text(1), row.text(2), row.real(3), row.count(4), row.text(5)});
    }
  }
  return steps;
}

}  // namespace lodgraph
