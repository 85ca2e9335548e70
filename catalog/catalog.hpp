// The workspace's database: its datasets, their sources, how each step went, and their results. The tables are
// in schema.cpp.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "catalog/database.hpp"
#include "catalog/entry.hpp"

namespace lodgraph {

struct Dataset {
  std::int64_t id = 0;
  std::string name;
  std::string folder;  // under dumps/
  Description description;
  std::vector<std::string> include;
  std::vector<std::string> exclude;
};

enum class Step { download, prepare, analysis };
std::string name_of(Step step);

struct StepOutcome {
  Step step = Step::download;
  std::string status;  // done, deferred or failed
  std::string cause;   // of a failure, in a few words
  std::string error;
  double seconds = 0;
  std::uint64_t peak_memory = 0;
  std::string ended_at;  // set by the catalog
};

// failed or deferred if any step is, and otherwise new, downloaded, prepared or analysed.
std::string status_of(const std::vector<StepOutcome>& steps);

struct GraphRecord {
  std::int64_t id = 0;
  std::string checksum;
  std::uint64_t edges = 0;
  std::string provenance;
  std::string downloads = "[]";
  std::string inputs;  // empty if unknown
  bool is_current = true;
  std::string made_at;
};

// Under a tenth of the triples that its record declares: a schema, an example or one part of many.
inline bool is_probable_fragment(const Dataset& dataset, std::uint64_t edges) {
  return 10 * edges < dataset.description.triples;
}

struct StoredResult {
  int version = 0;  // of the measure
  Value value;
  std::string program_version;
  std::string computed_at;
};
using StoredResults = std::map<std::string, StoredResult, std::less<>>;

class Catalog {
 public:
  // Creates the file if it is missing.
  explicit Catalog(const fs::path& path);

  void transaction(const std::function<void()>& work) { database_.transaction(work); }

  // In the order of their names.
  std::vector<Dataset> datasets();
  std::optional<Dataset> find(const std::string& name);
  // The one that a dataset would get if it were added now.
  std::string folder_for_new(const std::string& name);
  Dataset find_or_add(const std::string& name);
  void remove(const Dataset& dataset);
  void remember_members(const Dataset& dataset);

  // What the entry knows replaces what was known. Its resources, if any, replace those of the same origin.
  void merge(const Entry& entry, const std::string& origin);
  std::vector<Resource> resources(const Dataset& dataset);

  // A new graph makes earlier failures obsolete.
  void record_step(const Dataset& dataset, const StepOutcome& outcome);
  void forget_steps_after_download(const Dataset& dataset);
  std::vector<StepOutcome> steps(const Dataset& dataset);

  // Makes this the dataset's current graph, if it says so, and returns its id. The others stay with their
  // results, as history.
  std::int64_t record_graph(const Dataset& dataset, const GraphRecord& graph);
  // The oldest first.
  std::vector<GraphRecord> graphs(const Dataset& dataset);
  std::optional<GraphRecord> current_graph(const Dataset& dataset);

  // A view is named by what it leaves out, so the whole graph is "".
  std::vector<std::string> views(const GraphRecord& graph);
  StoredResults results(const Dataset& dataset, const std::string& checksum, const std::string& engine,
                        const std::string& view);
  void store_results(std::int64_t graph, const std::string& engine, const std::string& view,
                     const StoredResults& results);

 private:
  Database database_;
};

}  // namespace lodgraph
