#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cmd/workspace.hpp"

namespace lodgraph {

// What one engine has computed of one view of a graph.
struct ResultRow {
  Dataset dataset;
  GraphRecord graph;
  std::string engine;
  std::string view;
  StoredResults results;

  [[nodiscard]] Value value_of(std::string_view measure) const {
    const auto found = results.find(measure);
    return found == results.end() ? Value() : found->second.value;
  }
};

struct RowChoice {
  DatasetFilter datasets;
  std::string engine;                    // empty: that which has computed more; ours on a tie
  std::optional<std::string> view = "";  // nothing: a row for each
  bool with_history = false;
};

std::vector<ResultRow> stored_rows(Workspace& workspace, const RowChoice& choice);

}  // namespace lodgraph
