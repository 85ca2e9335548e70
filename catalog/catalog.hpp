// The workspace's database: its datasets, how each step went, and their results. docs/catalog.md lists the
// tables.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "catalog/database.hpp"

namespace lodgraph {

struct Dataset {
  std::int64_t id = 0;
  std::string name;
  std::string folder;  // under dumps/
  std::vector<std::string> include;
  std::vector<std::string> exclude;
};

struct StepOutcome {
  std::string step;    // download, prepare or analysis
  std::string status;  // done or failed
  std::string error;
  double seconds = 0;
  std::uint64_t peak_memory = 0;
};

struct StoredResult {
  int version = 0;  // of the measure
  Value value;
};
using StoredResults = std::map<std::string, StoredResult, std::less<>>;

class Catalog {
 public:
  // Creates the file if it is missing.
  explicit Catalog(const fs::path& path);

  void transaction(const std::function<void()>& work) { database_.transaction(work); }

  std::vector<std::string> names();
  std::optional<Dataset> find(const std::string& name);
  Dataset find_or_add(const std::string& name);
  void remember_members(const Dataset& dataset);
  void record_step(const Dataset& dataset, const StepOutcome& outcome);

  // Makes this the dataset's current graph, and returns its id. The results of the others stay, as history.
  std::int64_t record_graph(const Dataset& dataset, const std::string& checksum, const std::string& provenance);
  StoredResults results(const Dataset& dataset, const std::string& checksum, const std::string& engine);
  void store_results(std::int64_t graph, const std::string& engine, const StoredResults& results,
                     const std::string& program_version);

 private:
  Database database_;
};

}  // namespace lodgraph
