#pragma once

#include <sys/types.h>

#include <optional>

#include "cmd/display.hpp"
#include "cmd/job.hpp"
#include "cmd/stopwatch.hpp"

namespace lodgraph {

// A worker, as the supervisor sees it. One that is still running when this is destroyed is killed.
class WorkerProcess {
 public:
  explicit WorkerProcess(const Job& job);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  [[nodiscard]] int descriptor() const { return channel_.descriptor(); }
  [[nodiscard]] double seconds() const { return stopwatch_.seconds(); }

  void allow_threads(unsigned threads);
  // Kills it, as having run for too long.
  void time_out();

  // Call when the descriptor is readable. Passes on the messages, and returns the result once the worker has
  // ended.
  std::optional<JobResult> receive(Display& display);

 private:
  JobResult reap();

  std::string name_;
  unsigned threads_;  // 0: it has one, and must not be signalled
  pid_t process_ = 0;
  File channel_;
  std::string received_;
  JobResult result_;
  bool has_timed_out_ = false;
  Stopwatch stopwatch_;
};

}  // namespace lodgraph
