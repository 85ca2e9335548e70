// The tasks that have been submitted and not yet collected. They are files, so any later command can go on:
//
//   slurm/ARRAY/id            Slurm's id of the array
//   slurm/ARRAY/INDEX.job     removed once the result is in the catalog
//   slurm/ARRAY/INDEX.result  written by the task, whole or not at all
//   slurm/ARRAY/INDEX.log     kept if the task failed
#pragma once

#include <string>
#include <vector>

#include "cmd/job.hpp"
#include "cmd/slurm/client.hpp"

namespace lodgraph::slurm {

struct Task {
  fs::path folder;
  std::string array;
  std::size_t index = 0;
  Job job;

  [[nodiscard]] fs::path file(std::string_view extension) const;
  [[nodiscard]] std::string name() const { return task_name(array, index); }
};

// Holds the lock that keeps two commands from submitting or collecting the same task.
class TaskFolder {
 public:
  explicit TaskFolder(const fs::path& workspace);

  static bool exists_in(const fs::path& workspace);

  // Of this user.
  [[nodiscard]] std::vector<Task> tasks() const;
  // One task for each job. The request needs no folder, command or count.
  [[nodiscard]] std::vector<Task> submit(const std::vector<Job>& jobs, ArrayRequest request) const;
  static void forget(const Task& task, bool keeps_log);

 private:
  fs::path path_;
  File lock_;
};

// The command that a task runs, in its array's folder.
constexpr const char* task_command = "slurm-task";

Job read_job(const fs::path& path);
void write_result(const Task& task, const JobResult& result);
// Of a task that has ended in this state. If it left none, the result is a failure that says why.
JobResult result_of(const Task& task, const std::string& state);

}  // namespace lodgraph::slurm
