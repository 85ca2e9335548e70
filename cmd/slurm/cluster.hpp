// A batch on a Slurm cluster: the same jobs and workers as on one machine, with Slurm to schedule them.
#pragma once

#include "cmd/supervisor.hpp"
#include "cmd/workspace.hpp"

namespace lodgraph {

// Stores the results of the tasks that have ended since an earlier command submitted them. A batch calls this
// before it decides what is missing. Without --slurm it does nothing.
void catch_up_with_slurm(Workspace& workspace, const Context& context);

// `run_jobs`, or with --slurm the same as job arrays. With --no-wait, `on_result` may never be called.
ExitStatus run_batch(std::vector<Job> jobs, const Context& context, const OnResult& on_result,
                     unsigned usual_at_once = 0);

void add_slurm_options(CLI::App& command, SlurmOptions& options);

}  // namespace lodgraph
