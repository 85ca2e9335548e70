#pragma once

#include "cmd/commands.hpp"
#include "query/store/indexed_graph.hpp"

namespace lodgraph {

// A dataset's graph with its query index, which is built if it is missing, stale or damaged.
class QueriedGraph {
 public:
  QueriedGraph(const std::string& name, const Context& context);

  [[nodiscard]] const query::IndexedGraph& get() const { return *indexed_; }
  [[nodiscard]] const PreparedGraph& prepared() const { return *prepared_; }
  [[nodiscard]] const fs::path& folder() const { return folder_; }

 private:
  fs::path folder_;
  std::optional<PreparedGraph> prepared_;
  std::optional<query::IndexedGraph> indexed_;
};

}  // namespace lodgraph
