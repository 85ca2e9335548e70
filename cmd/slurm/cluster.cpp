#include "cmd/slurm/cluster.hpp"

#include <bit>
#include <chrono>
#include <ranges>
#include <thread>
#include <utility>

#include "cmd/graph_source.hpp"
#include "cmd/job_needs.hpp"
#include "cmd/outcomes.hpp"
#include "cmd/record.hpp"
#include "cmd/slurm/tasks.hpp"
#include "runtime/memory.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

using slurm::Task;
using slurm::TaskFolder;
using OnTaskResult = std::function<void(const Task&, const JobResult&)>;

constexpr std::uint64_t memory_per_core = std::uint64_t{512} << 20;
constexpr std::uint64_t memory_if_size_unknown = std::uint64_t{4} << 30;

// Slurm kills a task at its limit, and a budget may be passed by a quarter.
constexpr std::uint64_t allocation_for(std::uint64_t budget) { return budget / 4 * 5; }
constexpr std::uint64_t budget_within(std::uint64_t allocation) { return allocation / 5 * 4; }

// Takes the tasks that have ended out of the list. Another command may have collected one already.
void collect_ended(std::vector<Task>& tasks, const Context& context, const OnTaskResult& on_result) {
  if (tasks.empty()) return;
  const TaskFolder locked(context.settings.workspace);
  slurm::Queue queue;
  std::vector<Task> left;
  for (Task& task : tasks) {
    const std::string state = queue.state_of(task.array, task.index);
    if (!slurm::has_ended(state)) {
      left.push_back(task);
    } else if (!fs::exists(task.file("job"))) {
      context.display.note(task.job.name, "another command has collected its result");
    } else {
      const JobResult result = slurm::result_of(task, state);
      on_result(task, result);
      TaskFolder::forget(task, !result.error.empty());
    }
  }
  tasks = std::move(left);
}

// It asks ever less often, since a controller serves the whole cluster.
void await(std::vector<Task> tasks, const Context& context, const OnTaskResult& on_result) {
  collect_ended(tasks, context, on_result);
  for (int pause = 500; !tasks.empty() && context.settings.slurm.waits;
       pause = std::min(30'000, pause + pause / 10)) {
    context.display.set_total(fmt::format("waiting for {} in Slurm", counted(tasks.size(), "task")));
    context.display.refresh();
    std::this_thread::sleep_for(std::chrono::milliseconds(pause));
    collect_ended(tasks, context, on_result);
  }
  context.display.set_total({});
  if (!tasks.empty())
    context.display.note({}, fmt::format("{} still in Slurm; `lodgraph collect` gets the results",
                                         counted(tasks.size(), "task")));
}

OnTaskResult recorder(Workspace& workspace, Outcomes& outcomes, Display& display) {
  return [&](const Task& task, const JobResult& result) {
    outcomes.add(task.job.name, result);
    if (task.job.indexing) return;
    if (const std::optional<Dataset> dataset = workspace.catalog().find(task.job.name))
      record_result(workspace.catalog(), *dataset, task.job, result, display);
  };
}

// A task runs in another folder, on another machine.
Job portable(Job job, const Settings& settings) {
  const auto anchor = [](auto& path) {
    if (!path.empty()) path = fs::absolute(path).string();
  };
  for (Source& source : job.read.sources) {
    if (source.path == "-" || (fs::exists(source.path) && !can_be_read_again(source)))
      fail<UsageError>("a task of Slurm cannot read from a pipe");
    anchor(source.path);
  }
  job.budget = {};
  job.budget.scratch = settings.scratch;
  if (settings.memory != 0) job.budget.memory = settings.memory;
  job.timeout_seconds = settings.timeout_seconds;
  anchor(job.folder);
  anchor(job.budget.scratch);
  anchor(job.download.network.ca_file);
  return job;
}

class ClusterBatch {
 public:
  ClusterBatch(const Context& context, const OnResult& on_result, unsigned usual_at_once)
      : context_(context),
        on_result_(on_result),
        at_once_(context.settings.datasets_at_once != 0 ? context.settings.datasets_at_once : usual_at_once),
        outcomes_(context.display, "task") {}

  ExitStatus run(const std::vector<Job>& jobs) {
    for (const Job& job : jobs) places_.emplace(job.name, places_.size());
    const auto finish = [this](const std::string& name, const JobResult& result) {
      outcomes_.add(name, result);
      on_result_(places_.at(name), result);
    };
    std::vector<Job> needless;
    std::vector<Job> needed;
    for (const Job& job : jobs) {
      const bool is_needless = job.refusal || has_nothing_to_do(job);
      (is_needless ? needless : needed).push_back(is_needless ? job : portable(job, context_.settings));
    }
    submit_by_stage(needed);
    supervise(needless, context_,
              [&](std::size_t index, const JobResult& result) { finish(needless[index].name, result); });
    await(std::move(tasks_), context_,
          [&](const Task& task, const JobResult& result) { finish(task.job.name, result); });
    return std::max(outcomes_.conclude(), status_);
  }

 private:
  // The jobs are in the order of their stages.
  void submit_by_stage(std::span<const Job> jobs) {
    if (jobs.empty()) return;
    const slurm::Limits limits = slurm::limits_for(context_.settings.slurm.sbatch_options);
    const TaskFolder folder(context_.settings.workspace);
    const std::vector<Task> earlier = folder.tasks();
    while (!jobs.empty() && status_ == ExitStatus::done) {
      const std::span<const Job> stage = std::ranges::equal_range(jobs, jobs.front().stage, {}, &Job::stage);
      submit(stage, folder, earlier, limits);
      for (const Task& task : tasks_) earlier_stages_.insert(task.array);
      jobs = jobs.subspan(stage.size());
    }
  }

  // All tasks of an array get the same memory and cores, so there is one for each power of two.
  void submit(std::span<const Job> jobs, const TaskFolder& folder, const std::vector<Task>& earlier,
              const slurm::Limits& limits) {
    std::map<std::uint64_t, std::vector<Job>, std::greater<>> by_memory;
    for (const Job& job : jobs) {
      const auto task = std::ranges::find(earlier, job.name, [](const Task& each) { return each.job.name; });
      if (task != earlier.end()) {
        join(*task, job);
      } else {
        const std::uint64_t wanted =
            job.prepares && job.size == 0 ? memory_if_size_unknown : memory_wanted(job);
        by_memory[std::min(std::bit_ceil(std::max(wanted, memory_per_core / 2)), job.budget.memory)].push_back(
            job);
      }
    }
    for (const auto& [memory, group] : by_memory) {
      for (auto first = group.begin(); first != group.end();) {
        const auto last =
            first + static_cast<std::ptrdiff_t>(std::min<std::size_t>(limits.array_size, group.end() - first));
        submit_array(folder, {std::exchange(first, last), last}, memory, limits);
      }
    }
  }

  void join(const Task& task, const Job& job) {
    if (encode_job(task.job) == encode_job(job)) {
      context_.display.note(job.name, fmt::format("is in Slurm already, as {}", task.name()));
      return tasks_.push_back(task);
    }
    context_.display.error(
        job.name,
        fmt::format("Slurm's task {} has other work on it; `lodgraph collect` waits for that", task.name()));
    status_ = ExitStatus::failed;
  }

  void submit_array(const TaskFolder& folder, const std::vector<Job>& jobs, std::uint64_t budget,
                    const slurm::Limits& limits) try {
    const Settings& settings = context_.settings;
    slurm::ArrayRequest request;
    request.name = "lodgraph-" + (jobs.front().indexing ? "connectivity" : name_of(step_of(jobs.front())));
    request.after = earlier_stages_;
    request.most_at_once = at_once_;
    request.memory = std::min(allocation_for(std::max(budget, least_memory)), limits.memory);
    request.cores =
        settings.threads_per_dataset != 0
            ? settings.threads_per_dataset
            : static_cast<unsigned>(std::clamp<std::uint64_t>(budget / memory_per_core, 1, limits.cores));
    request.sbatch_options = settings.slurm.sbatch_options;
    tasks_.append_range(std::views::as_rvalue(folder.submit(jobs, request)));
    context_.display.note(
        {}, fmt::format("submitted {} as Slurm's job {}, with {} and {} each", counted(jobs.size(), "task"),
                        tasks_.back().array, counted(request.cores, "core"), human_bytes(request.memory)));
  } catch (const Error& error) {
    context_.display.error({}, fmt::format("{} not submitted: {}", counted(jobs.size(), "task"), error.what()));
    status_ = ExitStatus::failed;
  }

  const Context& context_;
  const OnResult& on_result_;
  unsigned at_once_;
  Outcomes outcomes_;
  std::map<std::string, std::size_t> places_;  // of the jobs, by name
  std::vector<Task> tasks_;
  std::set<std::string> earlier_stages_;  // their arrays
  ExitStatus status_ = ExitStatus::done;
};

ExitStatus collect_all(const Context& context) {
  std::vector<Task> tasks;
  if (TaskFolder::exists_in(context.settings.workspace)) tasks = TaskFolder(context.settings.workspace).tasks();
  if (tasks.empty()) context.display.note({}, "no task is left to collect");
  Workspace workspace(context.settings.workspace);
  Outcomes outcomes(context.display, "task");
  await(std::move(tasks), context, recorder(workspace, outcomes, context.display));
  return outcomes.conclude();
}

// The task supervises one worker, so it outlives a crash and can tell of it. It never opens the catalog.
ExitStatus serve_as_task(const Context& context) {
  const slurm::Allocation allocation = slurm::own_allocation();
  Task task{fs::current_path(), {}, allocation.index, {}};
  task.job = slurm::read_job(task.file("job"));
  Settings settings;
  settings.threads_per_dataset = allocation.cores;
  settings.memory = std::min(task.job.budget.memory,
                             budget_within(allocation.memory != 0 ? allocation.memory : usable_memory()));
  settings.timeout_seconds = task.job.timeout_seconds;
  settings.scratch = task.job.budget.scratch;
  return run_jobs({task.job}, {settings, context.display},
                  [&](std::size_t /*index*/, const JobResult& result) { slurm::write_result(task, result); });
}

CLI::Option* add_no_wait_flag(CLI::App& command, SlurmOptions& options, const std::string& help) {
  return command.add_flag_callback("--no-wait", [&options] { options.waits = false; }, help);
}

}  // namespace

void catch_up_with_slurm(Workspace& workspace, const Context& context) {
  if (!context.settings.slurm.is_used || !TaskFolder::exists_in(context.settings.workspace)) return;
  std::vector<Task> tasks = TaskFolder(context.settings.workspace).tasks();
  Outcomes outcomes(context.display, "task");
  collect_ended(tasks, context, recorder(workspace, outcomes, context.display));
}

ExitStatus run_batch(std::vector<Job> jobs, const Context& context, const OnResult& on_result,
                     unsigned usual_at_once) {
  if (context.settings.slurm.is_used) return ClusterBatch(context, on_result, usual_at_once).run(jobs);
  return run_jobs(std::move(jobs), context, on_result, usual_at_once);
}

void add_slurm_options(CLI::App& command, SlurmOptions& options) {
  constexpr const char* group = "On a cluster";
  CLI::Option* const slurm =
      command.add_flag("--slurm", options.is_used, "Submit the work to Slurm, as job arrays")->group(group);
  command
      .add_option("--sbatch-option", options.sbatch_options,
                  "One argument for sbatch, as in --sbatch-option=--time=4:00:00")
      ->option_text("OPTION")
      ->allow_extra_args(false)
      ->check([](const std::string& option) {
        return option.starts_with('-') && option.size() > 1
                   ? ""
                   : "write an option with its value, as in --sbatch-option=--partition=long";
      })
      ->needs(slurm)
      ->group(group);
  add_no_wait_flag(command, options, "End once it is submitted; `lodgraph collect` gets the results")
      ->needs(slurm)
      ->group(group);
}

Command add_collect_command(CLI::App& app, Settings& settings) {
  CLI::App& command = *app.add_subcommand("collect", "Wait for the tasks of --slurm, and store their results")
                           ->footer("Examples:\n  lodgraph collect\n  lodgraph collect --no-wait");
  add_no_wait_flag(command, settings.slurm, "Take only those that have ended");
  return {&command, collect_all};
}

Command add_slurm_task_command(CLI::App& app) {
  return {app.add_subcommand(slurm::task_command)->group(""), serve_as_task};
}

}  // namespace lodgraph
