// Between the catalog's resources and a job's sources.
#pragma once

#include "catalog/catalog.hpp"
#include "cmd/job.hpp"
#include "cmd/options.hpp"

namespace lodgraph {

// A URL as it is. A path is looked for as typed, then in the dataset's folder.
std::string locate_source(const std::string& typed, const fs::path& folder);
// For the catalog, where a path must be absolute.
Resource users_resource(const std::string& source);

// Gives the job the parts and the local sources that `choose_dumps` picks, or a refusal if there are none.
void add_sources(Job& job, const Dataset& dataset, const std::vector<Resource>& resources,
                 const FetchOptions& options);

}  // namespace lodgraph
