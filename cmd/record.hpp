// From a job's result to the catalog.
#pragma once

#include "catalog/catalog.hpp"
#include "cmd/display.hpp"
#include "cmd/job.hpp"

namespace lodgraph {

Step step_of(const Job& job);

// Stores it in one transaction, and tells the user what was done.
void record_result(Catalog& catalog, const Dataset& dataset, const Job& job, const JobResult& result,
                   Display& display);

}  // namespace lodgraph
