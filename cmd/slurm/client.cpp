#include "cmd/slurm/client.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "runtime/error.hpp"
#include "runtime/subprocess.hpp"
#include "runtime/text.hpp"

namespace lodgraph::slurm {
namespace {

constexpr unsigned megabyte_bits = 20;

// Of the last option that has one of the two spellings.
std::string value_of_option(const std::vector<std::string>& options, std::string_view long_name,
                            std::string_view short_name) {
  std::string value;
  for (const std::string& option : options) {
    if (option.starts_with(long_name)) value = option.substr(long_name.size());
    if (option.starts_with(short_name)) value = option.substr(short_name.size());
  }
  return value;
}

std::string variable(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): the supervisor has one thread
  return value == nullptr ? "" : value;
}

std::uint64_t leading_number(const std::string& text) { return std::strtoull(text.c_str(), nullptr, 10); }

// Variables such as SQUEUE_PARTITION would hide tasks, which would then seem to have ended.
std::string ask(const std::string& cluster, std::vector<std::string> words) {
  if (!cluster.empty()) words.insert(words.begin() + 1, "--clusters=" + cluster);
  std::vector<std::string> command{"env"};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (text.starts_with("SQUEUE_") || text.starts_with("SINFO_"))
      command.push_back("--unset=" + std::string(text.substr(0, text.find('='))));
  }
  if (command.size() > 1) words.insert(words.begin(), command.begin(), command.end());
  return output_of(std::move(words));
}

// Slurm reads a percent sign anywhere in the path as a placeholder, and after a backslash it reads none.
std::string log_pattern(const fs::path& folder) {
  if (folder.native().contains('\\'))
    fail("Slurm cannot write logs into {}, whose path has a backslash", folder.string());
  std::string pattern;
  for (const char c : folder.native()) pattern.append(c == '%' ? 2 : 1, c);
  return pattern + "/%a.log";
}

std::size_t array_limit(const std::string& configuration) {
  std::size_t limit = SIZE_MAX;
  for (const char* setting : {"\nMaxArraySize", "max_array_tasks"}) {
    const std::size_t place = configuration.find(setting);
    if (place != std::string::npos)
      limit = std::min(limit, leading_number(configuration.substr(configuration.find('=', place) + 1)));
  }
  if (limit == 0) fail("this cluster allows no job arrays");
  return limit;
}

}  // namespace

Limits limits_for(const std::vector<std::string>& sbatch_options) {
  const std::string cluster = value_of_option(sbatch_options, "--clusters=", "-M");
  Limits limits{array_limit(ask(cluster, {"scontrol", "show", "config"}))};
  std::string partition = value_of_option(sbatch_options, "--partition=", "-p");
  if (partition.empty()) partition = variable("SBATCH_PARTITION");
  std::vector<std::string> words{"sinfo", "--noheader", "--exact", "--format=%P %m %c"};
  if (!partition.empty()) words.push_back("--partition=" + partition);
  std::istringstream lines(ask(cluster, words));
  for (std::string line; std::getline(lines, line);) {
    std::string name;
    std::uint64_t megabytes = 0;
    unsigned cores = 0;
    std::istringstream(line) >> name >> megabytes >> cores;
    const bool is_chosen = !partition.empty() || name.ends_with('*');
    if (is_chosen && megabytes << megabyte_bits > limits.memory)
      limits = {limits.array_size, megabytes << megabyte_bits, cores};
  }
  if (limits.cores != 0) return limits;
  fail("Slurm has no {}; choose one with --sbatch-option=--partition=NAME",
       partition.empty() ? "default partition" : fmt::format("partition '{}'", printable(partition)));
}

std::string submit_array(const ArrayRequest& request) {
  const fs::path script = request.folder / "task.sh";
  File::create(script).write("#!/bin/sh\nexec \"$@\"\n");
  std::vector<std::string> words{"sbatch", "--propagate=NONE", "--job-name=" + request.name,
                                 fmt::format("--cpus-per-task={}", request.cores)};
  // sbatch refuses --mem together with --mem-per-cpu.
  if (value_of_option(request.sbatch_options, "--mem-per-cpu=", "--mem=").empty())
    words.push_back(fmt::format("--mem={}M", request.memory >> megabyte_bits));
  words.append_range(request.sbatch_options);
  std::string dependency = "--dependency=afterany";
  for (const std::string& array : request.after) dependency += fmt::format(":{}", leading_number(array));
  if (!request.after.empty()) words.push_back(dependency);
  words.insert(words.end(),
               {"--parsable", "--chdir=" + request.folder.string(), "--output=" + log_pattern(request.folder),
                fmt::format("--array=0-{}{}", request.tasks - 1,
                            request.most_at_once == 0 ? "" : fmt::format("%{}", request.most_at_once)),
                script});
  words.append_range(request.command);
  const std::string answer = output_of(std::move(words));
  std::string id(trimmed(answer));
  id.erase(0, id.rfind('\n') + 1);  // a site's wrapper may talk first
  if (leading_number(id) == 0) fail("sbatch gave no job id{}", id.empty() ? "" : ", but: " + excerpt(id));
  return id;
}

std::string task_name(const std::string& array, std::size_t index) {
  return fmt::format("{}_{}", leading_number(array), index);
}

std::string Queue::state_of(const std::string& array, std::size_t index) {
  const std::string cluster = array.contains(';') ? array.substr(array.find(';') + 1) : "";
  if (!states_.contains(cluster)) {
    std::istringstream lines(ask(cluster, {"squeue", "--noheader", "--array", "--all", "--states=all",
                                           fmt::format("--user={}", ::getuid()), "--format=%F_%K %T"}));
    auto& states = states_[cluster];
    for (std::string task, state; lines >> task >> state;) states[task] = state;
  }
  return states_[cluster][task_name(array, index)];
}

bool has_ended(const std::string& state) {
  return is_one_of(state, {"", "BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL",
                           "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"});
}

Allocation own_allocation() {
  const auto cores = static_cast<unsigned>(leading_number(variable("SLURM_CPUS_PER_TASK")));
  const std::uint64_t per_node = leading_number(variable("SLURM_MEM_PER_NODE"));
  const std::uint64_t megabytes =
      per_node != 0 ? per_node : cores * leading_number(variable("SLURM_MEM_PER_CPU"));
  return {leading_number(variable("SLURM_ARRAY_TASK_ID")), cores, megabytes << megabyte_bits};
}

}  // namespace lodgraph::slurm
