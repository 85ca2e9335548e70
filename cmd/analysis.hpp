#pragma once

#include "cmd/commands.hpp"

namespace lodgraph {

struct AnalysisRequest {
  DatasetFilter datasets;
  AnalysisOptions analysis;
  Format format = Format::table;
  bool prints = false;
  bool recomputes = false;
};

// Computes and stores what the catalog lacks.
ExitStatus analyse(const AnalysisRequest& request, const Context& context);

}  // namespace lodgraph
