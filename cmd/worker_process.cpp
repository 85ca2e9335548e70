#include "cmd/worker_process.hpp"

#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "cmd/worker.hpp"
#include "runtime/handle.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

// A new program and not a fork, because libgomp reads its environment only when it is loaded. A spinning
// barrier is many times slower where the cores are shared, so workers wait passively unless the user says
// otherwise.
pid_t spawn_worker(int channel) {
  ::setenv("OMP_WAIT_POLICY", "passive", 0);  // NOLINT(concurrency-mt-unsafe): the supervisor has one thread

  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  const Handle<posix_spawn_file_actions_t, posix_spawn_file_actions_destroy> actions_owner(&actions);
  posix_spawn_file_actions_adddup2(&actions, channel, channel);  // which keeps it open

  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  const Handle<posix_spawnattr_t, posix_spawnattr_destroy> attributes_owner(&attributes);
  sigset_t blocked{};
  sigemptyset(&blocked);
  sigaddset(&blocked, allowance_signal());
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  std::array<std::string, 3> words{"lodgraph", std::string(worker_command), std::to_string(channel)};
  const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
  pid_t process = 0;
  errno = posix_spawn(&process, "/proc/self/exe", &actions, &attributes, arguments.data(), environ);
  if (errno != 0) fail_with_errno("start", "a worker");
  return process;
}

// Loading the program again takes as long as a small job does. One thread needs no waiting policy, so a fork
// serves.
pid_t fork_worker(int channel, File& supervisors_end) {
  const pid_t process = ::fork();
  if (process < 0) fail_with_errno("start", "a worker");
  if (process != 0) return process;
  supervisors_end = File();
  ::_exit(serve_as_worker(channel));
}

std::string describe_death(int status) {
  if (!WIFSIGNALED(status)) return fmt::format("the worker crashed with exit status {}", WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGKILL) return "the worker was killed, perhaps by the system for lack of memory";
  return fmt::format("the worker was killed by signal {} ({})", WTERMSIG(status),
                     ::sigdescr_np(WTERMSIG(status)));
}

}  // namespace

WorkerProcess::WorkerProcess(const Job& job)
    : name_(job.name), threads_(is_small(job) ? 0 : job.budget.threads) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    fail_with_errno("start", "a worker");
  channel_ = File(ends[0], "the channel to a worker");
  File workers_end(ends[1], {});
  process_ =
      is_small(job) ? fork_worker(workers_end.descriptor(), channel_) : spawn_worker(workers_end.descriptor());
  workers_end = File();
  // If this fails the worker has died, which `receive` will find.
  const std::string request = encode_job(job);
  (void)::send(descriptor(), request.data(), request.size(), MSG_NOSIGNAL);
  ::shutdown(descriptor(), SHUT_WR);
}

WorkerProcess::~WorkerProcess() {
  if (process_ == 0) return;
  ::kill(process_, SIGKILL);
  ::waitpid(process_, nullptr, 0);
}

void WorkerProcess::allow_threads(unsigned threads) {
  if (threads_ != 0 && std::exchange(threads_, threads) != threads)
    ::sigqueue(process_, allowance_signal(), {static_cast<int>(threads)});
}

void WorkerProcess::time_out() {
  has_timed_out_ = true;
  ::kill(process_, SIGKILL);
}

std::optional<JobResult> WorkerProcess::receive(Display& display) {
  std::array<char, 16384> buffer{};
  const ssize_t count = ::read(descriptor(), buffer.data(), buffer.size());
  if (count <= 0) return reap();
  received_.append(buffer.data(), count);
  while (std::optional<Message> message = take_message(received_)) {
    if (const auto* progress = std::get_if<Progress>(&*message)) display.progress(name_, *progress);
    if (const auto* note = std::get_if<std::string>(&*message)) display.note(name_, *note);
    if (auto* result = std::get_if<JobResult>(&*message)) result_ = std::move(*result);
  }
  return std::nullopt;
}

JobResult WorkerProcess::reap() {
  int status = 0;
  rusage usage{};
  ::wait4(std::exchange(process_, 0), &status, 0, &usage);
  JobResult result = std::move(result_);
  if (status != 0) {
    result.error = has_timed_out_ ? fmt::format("stopped by --timeout after {}", human_duration(seconds()))
                                  : describe_death(status);
    result.cause = has_timed_out_ ? "timeout" : "crashed or killed";
  }
  result.seconds = seconds();
  result.peak_memory = std::uint64_t{1024} * usage.ru_maxrss;
  return result;
}

}  // namespace lodgraph
