#pragma once

#include <vector>

#include "graph/provenance.hpp"
#include "prepare/rdf/statement_batch.hpp"
#include "runtime/pipeline.hpp"

namespace lodgraph {

// The front of a pipeline that yields statements in the order of the input.
class BatchSource {
 public:
  virtual ~BatchSource() = default;

  // Each batch goes on through `stages`, which find it by their slot. `duplicates` is not counted here.
  virtual ReadCounts read(const std::vector<Stage>& stages, const Pause& pause) = 0;
  [[nodiscard]] virtual const StatementBatch& batch(std::size_t slot) const = 0;
};

}  // namespace lodgraph
