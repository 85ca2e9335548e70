#include "cmd/supervisor.hpp"

#include <poll.h>

#include <algorithm>
#include <deque>
#include <list>
#include <set>

#include "cmd/worker_process.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr int poll_milliseconds = 100;

class Supervisor {
 public:
  using OnResult = std::function<void(std::size_t, const JobResult&)>;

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
    if (settings_.memory != 0) budget_.memory /= std::max<std::size_t>(1, at_once_);
  }

  // The next workers start before a result is stored, so that no core waits for the database.
  ExitStatus run() {
    while (true) {
      start_workers();
      for (; !ended_.empty(); ended_.pop_front()) finish(ended_.front().first, ended_.front().second);
      if (running_.empty()) break;
      show_total();
      listen();
    }
    display_.set_total({});
    if (jobs_.size() > 1) summarise();
    return failed_ == 0 ? ExitStatus::done : ExitStatus::failed;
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

  void start_workers() {
    const std::size_t count = std::min(at_once_, running_.size() + waiting_.size());
    std::size_t rank = 0;
    for (Running& running : running_) running.worker.allow_threads(threads_for(rank++, count));
    for (; running_.size() < count; waiting_.pop_back()) {
      Job& job = jobs_[waiting_.back()];
      job.budget = budget_;
      job.budget.threads = threads_for(running_.size(), count);
      if (is_small(job)) job.budget.threads = job.budget.most_threads = 1;
      running_.emplace_back(waiting_.back(), job);
      display_.debug(job.name, fmt::format("started with {}", counted(job.budget.threads, "thread")));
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
      if (result) ended_.emplace_back(running->index, *result);
      running = result ? running_.erase(running) : std::next(running);
    }
    display_.refresh();
  }

  void finish(std::size_t index, const JobResult& result) {
    const std::string& name = jobs_[index].name;
    display_.end_progress(name);
    display_.debug(name, fmt::format("ended after {}, with a peak of {}", human_duration(result.seconds),
                                     human_bytes(result.peak_memory)));
    if (result.is_deferred) {
      display_.note(name, "deferred: " + result.error);
      ++deferred_;
    } else if (!result.error.empty()) {
      display_.error(name, result.error);
      failures_[result.cause].insert(name);
      ++failed_;
    }
    on_result_(index, result);
  }

  void summarise() {
    display_.note(
        {}, fmt::format("{} done, {} failed{}", counted(jobs_.size() - failed_ - deferred_, "dataset"), failed_,
                        deferred_ == 0 ? "" : fmt::format(", {} deferred", deferred_)));
    std::vector<std::pair<std::string, std::set<std::string>>> causes(failures_.begin(), failures_.end());
    std::ranges::stable_sort(causes, std::greater(), [](const auto& cause) { return cause.second.size(); });
    for (const auto& [cause, names] : causes) {
      display_.note({},
                    fmt::format("{:>6} {}: {}", names.size(), cause, excerpt(CLI::detail::join(names, ", "))));
    }
  }

  std::vector<Job> jobs_;
  const Settings& settings_;
  Display& display_;
  const OnResult& on_result_;
  unsigned cores_;
  Budget budget_;
  std::size_t at_once_ = 0;
  std::vector<std::size_t> waiting_;  // the largest last
  std::list<Running> running_;        // the largest first
  std::deque<std::pair<std::size_t, JobResult>> ended_;
  std::map<std::string, std::set<std::string>> failures_;  // the names, by cause
  std::size_t failed_ = 0;
  std::size_t deferred_ = 0;
};

}  // namespace

ExitStatus run_jobs(std::vector<Job> jobs, const Context& context,
                    const std::function<void(std::size_t index, const JobResult&)>& on_result,
                    unsigned usual_at_once) {
  return Supervisor(std::move(jobs), context, on_result, usual_at_once).run();
}

StepOutcome outcome_of(Step step, const JobResult& result) {
  const char* const status = result.error.empty() ? "done" : result.is_deferred ? "deferred" : "failed";
  return {step, status, result.cause, result.error, result.seconds, result.peak_memory, {}};
}

GraphRecord graph_record_of(const JobResult& result) {
  return {0,
          result.graph_checksum,
          result.edges,
          to_json_text(result.provenance),
          to_json_text(result.downloads),
          result.inputs,
          true,
          {}};
}

std::uint64_t size_on_disk(const fs::path& path) {
  std::error_code error;
  if (path == "-") return 0;
  if (fs::is_regular_file(path, error)) return fs::file_size(path, error);
  std::uint64_t size = 0;
  for (fs::recursive_directory_iterator entry(path, error); entry != fs::end(entry); entry.increment(error)) {
    if (entry->is_regular_file(error)) size += entry->file_size(error);
  }
  return size;
}

}  // namespace lodgraph
