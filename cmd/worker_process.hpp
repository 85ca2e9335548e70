#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>

#include "cmd/display.hpp"
#include "cmd/job.hpp"

namespace lodgraph {

// A worker, as the supervisor sees it. One that is still running when this is destroyed is killed.
class WorkerProcess {
 public:
  explicit WorkerProcess(const Job& job);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  [[nodiscard]] int descriptor() const { return channel_.descriptor(); }
  [[nodiscard]] double seconds() const;

  void allow_threads(unsigned threads);
  // Kills it. Its result will have this error.
  void stop(std::string reason);

  // Call when the descriptor is readable. Passes on the messages, and returns the result once the worker has
  // ended.
  std::optional<JobResult> receive(Display& display);

 private:
  JobResult reap();

  std::string name_;
  unsigned threads_;
  pid_t process_ = 0;
  File channel_;
  std::string received_;
  std::optional<JobResult> result_;
  std::string stop_reason_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

}  // namespace lodgraph
