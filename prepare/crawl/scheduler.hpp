// Runs requests and the work between them. A host gets one request at a time, and says when it may get the
// next. No thread sleeps for that, so a few serve thousands of hosts.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

namespace lodgraph::web {

class Scheduler {
 public:
  using Clock = std::chrono::steady_clock;
  using Task = std::function<void()>;
  struct Asked {
    Clock::time_point next_request;  // the earliest to this host
    Task then;                       // it counts as a connection until this ends, which bounds the bodies held
  };
  using Request = std::function<Asked()>;

  Scheduler(std::size_t cores, std::size_t connections);
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;

  // Any thread may call these. Of a host's requests, the lowest priority goes first, and then the earliest.
  void post(Task task);
  void post_request(const std::string& host, unsigned priority, Request request);
  // Drops what has not begun, and all that is posted from now on.
  void cancel();

  // Work is done only during this call, which returns when none is left. The first exception of a
  // task cancels the rest, and is rethrown here.
  void run(const Task& now_and_then);

 private:
  // Its threads are started as they are needed.
  struct Pool {
    std::size_t most_threads = 0;
    std::size_t running = 0;
    std::deque<Task> tasks;
    std::condition_variable_any has_task;
    std::vector<std::jthread> threads;
  };
  struct Host {
    std::multimap<unsigned, Request> waiting;
    bool is_busy = false;
    Clock::time_point next_request;
  };

  // These need the lock.
  void enqueue(Pool& pool, Task task, bool is_urgent = false);
  void start_request(Host& host);
  void drop_waiting_work();
  [[nodiscard]] bool is_idle() const;

  void serve(Pool& pool, const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable has_changed_;
  std::unordered_map<std::string, Host> hosts_;
  std::multimap<Clock::time_point, Host*> due_;  // those that are not busy, and have requests waiting
  std::size_t connections_in_use_ = 0;
  bool is_running_ = false;
  bool is_cancelled_ = false;
  std::exception_ptr failure_;
  Pool local_;
  Pool network_;
};

}  // namespace lodgraph::web
