// Collects from a workspace what a report says.
#pragma once

#include <string>
#include <vector>

#include "catalog/report/report.hpp"
#include "cmd/workspace.hpp"
#include "measures/connectivity/plan.hpp"

namespace lodgraph {

// Where its graph came from, or else what the catalog lists. These may hold paths and credentials.
std::vector<report::Origin> origins_of(Workspace& workspace, const Dataset& dataset);

// From what is stored for this view, fit to be published. It has no baseline yet.
report::Report gather_report(Workspace& workspace, const std::vector<Dataset>& datasets,
                             const std::string& view);

// From the connectivity index of the profiles that have a prepared graph.
void add_overlap(const connectivity::Plan& plan, report::Report& content);

}  // namespace lodgraph
