// The connectivity indexes of a workspace: one for each choice of datasets and options.
#pragma once

#include <optional>

#include "cmd/commands.hpp"
#include "measures/connectivity/plan.hpp"

namespace lodgraph {

struct IndexOptions {
  DatasetFilter datasets;
  std::string subject;  // a dataset that the question is about; may be empty
  std::vector<std::string> link_files;
  std::vector<std::string> without_links;  // names
  bool exact_literals = false;
  bool rebuilds = false;
  bool may_build = true;
};

void add_index_options(CLI::App& command, IndexOptions& options);

// Calls `use` with the index, which it first builds if that is missing or out of date. It does not call it if
// the index may not be built, or is left to Slurm.
ExitStatus with_index(const IndexOptions& options, const Context& context,
                      const std::function<void(const connectivity::Plan&)>& use);

}  // namespace lodgraph
