#pragma once

#include "cmd/job.hpp"

namespace lodgraph {

using SendResult = std::function<void(const JobResult&)>;

// Does a job in this process. A failure is part of the result. `send_so_far` is called once the downloads are
// whole.
JobResult do_job(const Job& job, Reporter& reporter, const SendResult& send_so_far);

// By which a plot on disk is known to be the one that the catalog lists. Empty for a missing file.
std::string plot_checksum(const fs::path& path);

}  // namespace lodgraph
