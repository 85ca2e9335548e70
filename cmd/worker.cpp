#include "cmd/worker.hpp"

#include <sys/prctl.h>

#include <chrono>
#include <mutex>

#include "cmd/job.hpp"
#include "cmd/work.hpp"
#include "runtime/parallel.hpp"

namespace lodgraph {
namespace {

class ChannelReporter : public Reporter {
 public:
  explicit ChannelReporter(const File& channel) : channel_(channel) {}

  void progress(const Progress& progress) override {
    const std::scoped_lock lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (progress.step == step_ && now < next_progress_) return;
    step_ = progress.step;
    next_progress_ = now + std::chrono::milliseconds(100);
    channel_.write(encode_message(progress));
  }

  void note(const std::string& message) override { send(message); }

  void send(const Message& message) {
    const std::scoped_lock lock(mutex_);
    channel_.write(encode_message(message));
  }

 private:
  const File& channel_;
  std::mutex mutex_;
  std::string step_;
  std::chrono::steady_clock::time_point next_progress_;
};

// The supervisor starts a worker with the signal blocked, so none is lost before this.
void follow_allowance() {
  struct sigaction action{};
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  action.sa_sigaction = [](int /*signal*/, siginfo_t* info, void* /*context*/) {
    set_thread_allowance(info->si_value.sival_int);
  };
  ::sigaction(allowance_signal(), &action, nullptr);
  ::pthread_sigmask(SIG_SETMASK, &action.sa_mask, nullptr);
}

}  // namespace

int serve_as_worker(int descriptor) try {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::prctl(PR_SET_NAME, "lodgraph");  // and not `exe`
  const File channel(descriptor, "the channel to the supervisor");
  const Job job = decode_job(channel.read_rest());
  adopt_budget(job.budget);
  follow_allowance();
  ChannelReporter reporter(channel);
  reporter.send(do_job(job, reporter, [&](const JobResult& so_far) { reporter.send(so_far); }));
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "lodgraph worker: {}\n", explain(error));
  return 1;
}

}  // namespace lodgraph
