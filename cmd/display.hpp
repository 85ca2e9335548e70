#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "runtime/file.hpp"
#include "runtime/reporter.hpp"

namespace lodgraph {

enum class LogLevel { error, info, debug };

struct Logging {
  LogLevel level = LogLevel::info;
  std::string file;
};

// Standard error: messages, and the progress of each running dataset. On a terminal the progress is redrawn in
// place below the messages. Elsewhere it is a plain line now and then, less often as time goes on.
class Display {
 public:
  Display();
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display();

  void configure(const Logging& logging);

  // `dataset` may be empty.
  void error(const std::string& dataset, const std::string& message) { say(LogLevel::error, dataset, message); }
  void note(const std::string& dataset, const std::string& message) { say(LogLevel::info, dataset, message); }
  void debug(const std::string& dataset, const std::string& message) { say(LogLevel::debug, dataset, message); }

  void progress(const std::string& dataset, const Progress& progress);
  void end_progress(const std::string& dataset);
  // A line for the whole batch, below the others.
  void set_total(std::string line);
  // Shows the progress if that is due. Call it now and then while nothing else happens.
  void refresh();
  // Does that on a thread of its own, until the result is destroyed.
  [[nodiscard]] std::jthread keep_refreshing();
  // Makes room for standard output on the same terminal.
  void erase_progress();

 private:
  using Clock = std::chrono::steady_clock;
  struct Running {
    Progress progress;
    Clock::time_point step_started;
  };

  void say(LogLevel level, const std::string& dataset, const std::string& message);
  [[nodiscard]] std::vector<std::string> progress_lines(Clock::time_point now) const;

  std::recursive_mutex mutex_;
  LogLevel level_ = LogLevel::info;
  File log_file_;
  bool is_terminal_;
  std::map<std::string, Running> running_;
  std::string total_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point next_refresh_;
  std::size_t lines_drawn_ = 0;
};

// For work on one dataset in this process.
class DisplayReporter : public Reporter {
 public:
  DisplayReporter(Display& display, std::string dataset) : display_(display), dataset_(std::move(dataset)) {}
  DisplayReporter(const DisplayReporter&) = delete;
  DisplayReporter& operator=(const DisplayReporter&) = delete;
  ~DisplayReporter() override { display_.end_progress(dataset_); }

  void progress(const Progress& progress) override { display_.progress(dataset_, progress); }
  void note(const std::string& message) override { display_.note(dataset_, message); }

 private:
  Display& display_;
  std::string dataset_;
};

}  // namespace lodgraph
