// What a job will need, as far as that can be told before it runs.
#pragma once

#include "cmd/job.hpp"

namespace lodgraph {

// The budget with which it would not need scratch files. Too low a guess costs time, or another attempt.
std::uint64_t memory_wanted(const Job& job);

// Fails if the graph of these sources cannot fit into `folder`, and makes a note if it probably will not.
void check_free_disk(const ReadRequest& request, const fs::path& folder, Reporter& reporter);

// Of a file or of all files in a folder; 0 if it is unknown.
std::uint64_t size_on_disk(const fs::path& path);

}  // namespace lodgraph
