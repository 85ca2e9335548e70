#include "prepare/crawl/scheduler.hpp"

#include <utility>

namespace lodgraph::web {

Scheduler::Scheduler(std::size_t cores, std::size_t connections) {
  local_.most_threads = cores;
  network_.most_threads = connections;
}

void Scheduler::enqueue(Pool& pool, Task task, bool is_urgent) {
  if (is_cancelled_) return;
  pool.tasks.insert(is_urgent ? pool.tasks.begin() : pool.tasks.end(), std::move(task));
  if (pool.threads.size() < std::min(pool.most_threads, pool.running + pool.tasks.size()))
    pool.threads.emplace_back([this, &pool](const std::stop_token& stop) { serve(pool, stop); });
  if (is_running_) pool.has_task.notify_one();
}

void Scheduler::serve(Pool& pool, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (pool.has_task.wait(lock, stop, [&] { return is_running_ && !pool.tasks.empty(); })) {
    Task task = std::move(pool.tasks.front());
    pool.tasks.pop_front();
    ++pool.running;
    lock.unlock();
    try {
      std::exchange(task, {})();
      lock.lock();
    } catch (...) {
      lock.lock();
      if (!failure_) failure_ = std::current_exception();
      drop_waiting_work();
    }
    --pool.running;
    if (is_idle()) has_changed_.notify_one();
  }
}

void Scheduler::post(Task task) {
  const std::scoped_lock lock(mutex_);
  enqueue(local_, std::move(task));
}

void Scheduler::post_request(const std::string& host, unsigned priority, Request request) {
  const std::scoped_lock lock(mutex_);
  if (is_cancelled_) return;
  Host& queue = hosts_[host];
  queue.waiting.emplace(priority, std::move(request));
  if (queue.is_busy || queue.waiting.size() > 1) return;
  due_.emplace(std::max(queue.next_request, Clock::now()), &queue);
  has_changed_.notify_one();
}

void Scheduler::start_request(Host& host) {
  host.is_busy = true;
  ++connections_in_use_;
  enqueue(network_, [this, &host, request = std::move(host.waiting.extract(host.waiting.begin()).mapped())] {
    Asked asked = request();
    const std::scoped_lock lock(mutex_);
    host.is_busy = false;
    host.next_request = asked.next_request;
    if (!host.waiting.empty() && !is_cancelled_) due_.emplace(host.next_request, &host);
    has_changed_.notify_one();
    const auto finish = [this, then = std::move(asked.then)] {
      then();
      const std::scoped_lock later_lock(mutex_);
      --connections_in_use_;
      has_changed_.notify_one();
    };
    enqueue(local_, finish, true);
  });
}

void Scheduler::drop_waiting_work() {
  is_cancelled_ = true;
  due_.clear();
  local_.tasks.clear();
  network_.tasks.clear();
}

void Scheduler::cancel() {
  const std::scoped_lock lock(mutex_);
  drop_waiting_work();
}

bool Scheduler::is_idle() const {
  return due_.empty() && local_.running + local_.tasks.size() + network_.running + network_.tasks.size() == 0;
}

void Scheduler::run(const Task& now_and_then) {
  constexpr std::chrono::milliseconds interval(100);
  std::unique_lock lock(mutex_);
  is_running_ = true;
  for (std::size_t woken = 0; woken < std::min(local_.tasks.size(), local_.threads.size()); ++woken)
    local_.has_task.notify_one();
  for (Clock::time_point next_call = Clock::now() + interval; !is_idle();) {
    const bool can_start = !due_.empty() && connections_in_use_ < network_.most_threads;
    try {
      if (Clock::now() >= next_call) {
        lock.unlock();
        now_and_then();
        lock.lock();
        next_call = Clock::now() + interval;
      } else if (can_start && due_.begin()->first <= Clock::now()) {
        start_request(*due_.extract(due_.begin()).mapped());
      } else {
        has_changed_.wait_until(
            lock, Clock::time_point(can_start ? std::min(next_call, due_.begin()->first) : next_call));
      }
    } catch (...) {  // the running tasks may still use what the caller has on its stack
      if (!lock) lock.lock();
      if (!failure_) failure_ = std::current_exception();
      drop_waiting_work();
      next_call = Clock::now() + std::chrono::hours(1);
    }
  }
  is_running_ = false;
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace lodgraph::web
