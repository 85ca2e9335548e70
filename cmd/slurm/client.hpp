// Slurm, through its own commands. No other file runs them.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "runtime/file.hpp"

namespace lodgraph::slurm {

struct Limits {
  std::size_t array_size = 0;
  // Of the node with the most memory.
  std::uint64_t memory = 0;
  unsigned cores = 0;
};

// In the partition that the options of sbatch choose.
Limits limits_for(const std::vector<std::string>& sbatch_options);

struct ArrayRequest {
  std::string name;
  fs::path folder;                   // where it runs, and leaves INDEX.log
  std::vector<std::string> command;  // of each task
  std::size_t tasks = 0;
  unsigned most_at_once = 0;  // 0: no limit
  std::uint64_t memory = 0;   // for each task
  unsigned cores = 0;
  std::set<std::string> after;              // arrays that must have ended, in whatever way
  std::vector<std::string> sbatch_options;  // which override the rest
};

// Returns the array's id: a number, and after a semicolon its cluster if one was chosen.
std::string submit_array(const ArrayRequest& request);

// As in 1234_5.
std::string task_name(const std::string& array, std::size_t index);

// The states of this user's tasks, as of the first question about each cluster.
class Queue {
 public:
  // Empty if the controller has forgotten the task, as it does minutes after its end.
  std::string state_of(const std::string& array, std::size_t index);

 private:
  std::map<std::string, std::map<std::string, std::string>> states_;  // by cluster and task
};

bool has_ended(const std::string& state);

// What the task in which this process runs has been given. 0 for what Slurm does not say.
struct Allocation {
  std::size_t index = 0;
  unsigned cores = 0;
  std::uint64_t memory = 0;
};
Allocation own_allocation();

}  // namespace lodgraph::slurm
