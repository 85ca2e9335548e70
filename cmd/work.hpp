#pragma once

#include "cmd/job.hpp"

namespace lodgraph {

// Does a job in this process. A failure is part of the result.
JobResult do_job(const Job& job, Reporter& reporter);

// By which a plot on disk is known to be the one that the catalog lists. Empty for a missing file.
std::string plot_checksum(const fs::path& path);

}  // namespace lodgraph
