#include "cmd/slurm/tasks.hpp"

#include <algorithm>
#include <cstdlib>

#include "runtime/pending_file.hpp"
#include "runtime/text.hpp"

namespace lodgraph::slurm {
namespace {

constexpr const char* folder_name = "slurm";
constexpr std::string_view array_prefix = "lodgraph-";
constexpr const char* id_name = "id";

std::vector<fs::path> paths_in(const fs::path& folder) {
  std::error_code unreadable;
  std::vector<fs::path> paths(fs::directory_iterator(folder, unreadable), {});
  std::ranges::sort(paths);
  return paths;
}

void write_durably(const fs::path& path, std::string_view bytes) {
  PendingFile pending(path);
  pending.file().write(bytes);
  pending.publish();
}

// Once the controller has forgotten a task, its log still has the line that Slurm wrote as it ended it.
std::string state_in_log(std::string_view log) {
  if (log.contains("DUE TO TIME LIMIT")) return "TIMEOUT";
  if (log.contains("oom-kill") || log.contains("oom_kill")) return "OUT_OF_MEMORY";
  if (log.contains("DUE TO NODE FAILURE")) return "NODE_FAIL";
  return log.contains(" CANCELLED AT ") ? "CANCELLED" : "";
}

// The cause, and what happened.
std::pair<std::string, std::string> explain_state(const std::string& state, bool has_started) {
  if (state == "TIMEOUT" || state == "DEADLINE")
    return {"timeout", "reached its time limit; --sbatch-option=--time=... sets it"};
  if (state == "OUT_OF_MEMORY")
    return {out_of_memory, "ran out of memory; --sbatch-option=--mem=... gives it more"};
  if (state == "CANCELLED" || state == "PREEMPTED") return {"cancelled", "was " + to_lower(state)};
  if (state.empty() && !has_started) return {"cancelled", "left the queue without having started"};
  return {"crashed or killed", "ended without a result" + (state.empty() ? "" : ", as " + state)};
}

}  // namespace

fs::path Task::file(std::string_view extension) const {
  return folder / fmt::format("{}.{}", index, extension);
}

TaskFolder::TaskFolder(const fs::path& workspace)
    : path_(fs::weakly_canonical(fs::absolute(workspace / folder_name))), lock_(lock_folder(path_)) {}

bool TaskFolder::exists_in(const fs::path& workspace) { return fs::exists(workspace / folder_name / ".lock"); }

std::vector<Task> TaskFolder::tasks() const {
  std::vector<Task> tasks;
  for (const fs::path& folder : paths_in(path_)) {
    if (!folder.filename().string().starts_with(array_prefix)) continue;
    const std::vector<fs::path> files = paths_in(folder);
    if (!std::ranges::contains(files, folder / id_name)) continue;
    const std::string array = File::open(folder / id_name).read_rest();
    for (const fs::path& file : files) {
      if (file.extension() == ".job") tasks.push_back({folder, array, std::stoul(file.stem()), read_job(file)});
    }
  }
  return tasks;
}

std::vector<Task> TaskFolder::submit(const std::vector<Job>& jobs, ArrayRequest request) const {
  // Only its owner can read it, as befits jobs that may hold a password.
  std::string folder = path_ / fmt::format("{}XXXXXX", array_prefix);
  if (::mkdtemp(folder.data()) == nullptr) fail_with_errno("create", folder);
  request.folder = folder;
  request.command = {fs::read_symlink("/proc/self/exe"), task_command};
  request.tasks = jobs.size();
  std::vector<Task> tasks;
  try {
    for (const Job& job : jobs) {
      tasks.push_back({folder, {}, tasks.size(), job});
      write_durably(tasks.back().file("job"), encode_job(job));
    }
    const std::string array = submit_array(request);
    write_durably(request.folder / id_name, array);
    for (Task& task : tasks) task.array = array;
  } catch (const Error&) {
    fs::remove_all(folder);
    throw;
  }
  return tasks;
}

void TaskFolder::forget(const Task& task, bool keeps_log) {
  fs::remove(task.file("job"));
  fs::remove(task.file("result"));
  if (!keeps_log) fs::remove(task.file("log"));
  const auto is_needed = [](const fs::path& file) {
    return file.extension() == ".job" || file.extension() == ".log";
  };
  if (std::none_of(fs::directory_iterator(task.folder), {}, is_needed)) fs::remove_all(task.folder);
}

Job read_job(const fs::path& path) { return decode_job(File::open(path).read_rest()); }

void write_result(const Task& task, const JobResult& result) {
  write_durably(task.file("result"), encode_message(result));
}

JobResult result_of(const Task& task, const std::string& state) {
  const auto content = [&](std::string_view extension) {
    return fs::exists(task.file(extension)) ? File::open(task.file(extension)).read_rest() : std::string();
  };
  std::string bytes = content("result");
  const std::optional<Message> message = take_message(bytes);
  JobResult result = message ? std::get<JobResult>(*message) : JobResult();
  if (message && result.cause != "crashed or killed") return result;

  // A task may see its worker killed just before Slurm kills it too.
  const bool has_started = fs::exists(task.file("log"));
  const auto [cause, event] = explain_state(state.empty() ? state_in_log(content("log")) : state, has_started);
  if (message && cause == result.cause) return result;
  result.cause = cause;
  result.error = fmt::format("Slurm's task {} {}", task.name(), event);
  if (has_started) result.error += fmt::format("; its log is {}", task.file("log").string());
  return result;
}

}  // namespace lodgraph::slurm
