#pragma once

#include <functional>
#include <vector>

#include "catalog/catalog.hpp"
#include "cmd/commands.hpp"
#include "cmd/job.hpp"

namespace lodgraph {

// Runs each job in a worker process of its own: igraph is not thread-safe, and a crash must fail one dataset
// only. Large jobs start first, and get the cores of the others as those finish. `on_result` is called in this
// process, as each job ends and after its error, if any, has been shown. Without --threads, `usual_at_once`
// jobs run at a time; 0 is as many as there are cores for.
ExitStatus run_jobs(std::vector<Job> jobs, const Context& context,
                    const std::function<void(std::size_t index, const JobResult&)>& on_result,
                    unsigned usual_at_once = 0);

// For the catalog.
StepOutcome outcome_of(Step step, const JobResult& result);
GraphRecord graph_record_of(const JobResult& result);

// Of a file or of all files in a folder; 0 if it is unknown.
std::uint64_t size_on_disk(const fs::path& path);

}  // namespace lodgraph
