#include "cmd/supervisor.hpp"

#include <poll.h>

#include <algorithm>
#include <deque>
#include <list>

#include "cmd/job_needs.hpp"
#include "cmd/outcomes.hpp"
#include "cmd/worker_process.hpp"
#include "runtime/memory.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr int poll_milliseconds = 100;

// Unless it reads a pipe.
bool can_run_again(const Job& job) {
  return std::ranges::all_of(
      job.read.sources, [](const Source& source) { return !source.url.empty() || can_be_read_again(source); });
}

class Supervisor {
 public:
  Supervisor(std::vector<Job> jobs, const Context& context, const OnResult& on_result, unsigned usual_at_once)
      : jobs_(std::move(jobs)),
        settings_(context.settings),
        display_(context.display),
        on_result_(on_result),
        cores_(usable_cores()),
        budget_(budget_of(settings_)) {
    for (std::size_t index = jobs_.size(); index-- > 0;) {
      if (const std::optional<Error>& refusal = jobs_[index].refusal) {
        JobResult& result = ended_.emplace_front(index, JobResult()).second;
        result.error = refusal->what();
        result.cause = refusal->cause();
      } else {
        waiting_.push_back(index);
      }
    }
    std::ranges::stable_sort(waiting_, {}, [&](std::size_t index) { return jobs_[index].size; });
    if (usual_at_once == 0) usual_at_once = std::max(1U, cores_ / std::max(1U, settings_.threads_per_dataset));
    at_once_ = std::min<std::size_t>(
        waiting_.size(), settings_.datasets_at_once != 0 ? settings_.datasets_at_once : usual_at_once);
    // `prepare` loses little by spilling, and may first spend hours on a download while others wait.
    const std::uint64_t most_to_prepare =
        std::max(least_memory, budget_.memory / std::clamp<std::size_t>(at_once_, 1, 4));
    for (const Job& job : jobs_)
      wanted_.push_back(
          std::min({memory_wanted(job), budget_.memory, job.analyses ? UINT64_MAX : most_to_prepare}));
  }

  // The next workers start before a result is stored, so that no core waits for the database.
  void run() {
    while (true) {
      start_workers();
      for (; !ended_.empty(); ended_.pop_front()) finish(ended_.front().first, ended_.front().second);
      if (running_.empty()) break;
      show_total();
      listen();
    }
    display_.set_total({});
  }

 private:
  struct Running {
    Running(std::size_t job_index, const Job& job) : index(job_index), worker(job) {}
    std::size_t index;
    WorkerProcess worker;
  };

  // For the worker that is the `rank`th largest of `count`.
  [[nodiscard]] unsigned threads_for(std::size_t rank, std::size_t count) const {
    if (settings_.threads_per_dataset != 0) return settings_.threads_per_dataset;
    return static_cast<unsigned>(std::max<std::size_t>(1, cores_ / count + (rank < cores_ % count ? 1 : 0)));
  }

  // The largest jobs that fit into the free memory. Each gets what it wants, or an even share if that is more.
  std::vector<std::size_t> admit() {
    std::uint64_t free = budget_.memory;
    for (const Running& running : running_) free -= jobs_[running.index].budget.memory;
    std::vector<std::size_t> admitted;
    for (std::size_t place = waiting_.size(); place-- > 0 && running_.size() + admitted.size() < at_once_;) {
      const std::size_t index = waiting_[place];
      if (wanted_[index] > free) continue;
      const std::size_t sharers = std::min(place + 1, at_once_ - running_.size() - admitted.size());
      Job& job = jobs_[index];
      job.budget = budget_;
      job.budget.memory = std::max(wanted_[index], free / sharers);
      job.may_get_more_memory = job.budget.memory < budget_.memory && can_run_again(job);
      free -= job.budget.memory;
      admitted.push_back(index);
      waiting_.erase(waiting_.begin() + static_cast<std::ptrdiff_t>(place));
    }
    return admitted;
  }

  void start_workers() {
    const std::vector<std::size_t> admitted = admit();
    const std::size_t count = running_.size() + admitted.size();
    std::size_t rank = 0;
    for (Running& running : running_) running.worker.allow_threads(threads_for(rank++, count));
    for (const std::size_t index : admitted) {
      Job& job = jobs_[index];
      job.budget.threads = threads_for(running_.size(), count);
      if (is_small(job)) job.budget.threads = job.budget.most_threads = 1;
      running_.emplace_back(index, job);
      display_.debug(job.name, fmt::format("started with {} and {}", counted(job.budget.threads, "thread"),
                                           human_bytes(job.budget.memory)));
    }
  }

  void show_total() {
    if (jobs_.size() == 1) return;
    display_.set_total(fmt::format("total: {} of {} datasets finished, {} failed, {} running",
                                   jobs_.size() - waiting_.size() - running_.size(), jobs_.size(), failed_,
                                   running_.size()));
  }

  void listen() {
    std::vector<pollfd> channels;
    for (Running& running : running_) {
      channels.push_back({running.worker.descriptor(), POLLIN, 0});
      if (settings_.timeout_seconds != 0 && running.worker.seconds() > settings_.timeout_seconds)
        running.worker.time_out();
    }
    ::poll(channels.data(), channels.size(), poll_milliseconds);
    auto running = running_.begin();
    for (const pollfd& channel : channels) {
      const std::optional<JobResult> result =
          channel.revents != 0 ? running->worker.receive(display_) : std::nullopt;
      if (result) end_or_try_again(running->index, *result);
      running = result ? running_.erase(running) : std::next(running);
    }
    display_.refresh();
  }

  void end_or_try_again(std::size_t index, const JobResult& result) {
    if (result.cause != out_of_memory || !jobs_[index].may_get_more_memory) {
      ended_.emplace_back(index, result);
      return;
    }
    display_.end_progress(jobs_[index].name);
    display_.note(jobs_[index].name, "its share of the memory is too small; it will run again, alone");
    wanted_[index] = budget_.memory;
    waiting_.push_back(index);
  }

  void finish(std::size_t index, const JobResult& result) {
    display_.end_progress(jobs_[index].name);
    failed_ += !result.error.empty() && !result.is_deferred ? 1 : 0;
    on_result_(index, result);
  }

  std::vector<Job> jobs_;
  const Settings& settings_;
  Display& display_;
  const OnResult& on_result_;
  unsigned cores_;
  Budget budget_;
  std::size_t at_once_ = 0;
  std::vector<std::uint64_t> wanted_;  // the memory, by job
  std::vector<std::size_t> waiting_;   // the largest last
  std::list<Running> running_;         // the largest first
  std::deque<std::pair<std::size_t, JobResult>> ended_;
  std::size_t failed_ = 0;
};

}  // namespace

void supervise(std::vector<Job> jobs, const Context& context, const OnResult& on_result,
               unsigned usual_at_once) {
  Supervisor(std::move(jobs), context, on_result, usual_at_once).run();
}

ExitStatus run_jobs(std::vector<Job> jobs, const Context& context, const OnResult& on_result,
                    unsigned usual_at_once) {
  std::vector<std::string> names;
  std::ranges::transform(jobs, std::back_inserter(names), &Job::name);
  Outcomes outcomes(context.display);
  const auto finish = [&](std::size_t index, const JobResult& result) {
    outcomes.add(names[index], result);
    on_result(index, result);
  };
  supervise(std::move(jobs), context, finish, usual_at_once);
  return outcomes.conclude();
}

}  // namespace lodgraph
