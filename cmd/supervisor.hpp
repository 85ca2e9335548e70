#pragma once

#include <functional>
#include <vector>

#include "cmd/commands.hpp"
#include "cmd/job.hpp"

namespace lodgraph {

using OnResult = std::function<void(std::size_t index, const JobResult&)>;

// Runs each job in a worker process of its own: igraph is not thread-safe, and a crash must fail one dataset
// only. Large jobs start first, as far as the memory allows, and get the cores of the others as those finish.
// `on_result` is called in this process, as each job ends. Without --threads, `usual_at_once` jobs run at a
// time; 0 is as many as there are cores for.
void supervise(std::vector<Job> jobs, const Context& context, const OnResult& on_result,
               unsigned usual_at_once = 0);

// The same, but it shows each job's error before `on_result` is called, and a summary at the end.
ExitStatus run_jobs(std::vector<Job> jobs, const Context& context, const OnResult& on_result,
                    unsigned usual_at_once = 0);

}  // namespace lodgraph
