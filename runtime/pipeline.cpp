#include "runtime/pipeline.hpp"

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <utility>

#include "runtime/mapped_file.hpp"
#include "runtime/parallel.hpp"

namespace lodgraph {
namespace {

struct PipelineItem {
  std::size_t slot;
  std::uint64_t sequence;
  std::size_t stage;
};

// Admits the items to one ordered stage.
class alignas(64) Turnstile {
 public:
  Turnstile() : parked_(pipeline_slots()) {}

  // Parks the item if it is not its turn.
  bool enter(const PipelineItem& item) {
    const std::scoped_lock lock(mutex_);
    if (item.sequence == turn_) return true;
    parked_[item.sequence % parked_.size()] = item;
    return false;
  }

  // Returns the next item, if it was parked.
  std::optional<PipelineItem> leave() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(parked_[++turn_ % parked_.size()], std::nullopt);
  }

 private:
  std::mutex mutex_;
  std::uint64_t turn_ = 0;
  std::vector<std::optional<PipelineItem>> parked_;
};

class Pipeline {
 public:
  Pipeline(const std::function<bool(std::size_t)>& make, const std::vector<Stage>& stages, const Pause& pause)
      : make_(make), stages_(stages), pause_(pause), turnstiles_(stages.size()), slots_(pipeline_slots()) {
    for (std::size_t slot = slots_; slot-- > 0;) free_slots_.push_back(slot);
  }

  // The team is formed anew whenever the allowance of threads changes.
  void run() {
    while (!exhausted_ || !is_drained()) {
      team_ = thread_allowance();
      disbanding_ = false;
      on_threads(team_, [this] { work(); });
      if (is_drained() && std::exchange(pausing_, false)) pause_.work();
    }
  }

 private:
  [[nodiscard]] bool is_drained() const { return (exhausted_ || pausing_) && free_slots_.size() == slots_; }

  void work() {
    try {
      while (const std::optional<PipelineItem> item = next_item()) advance(*item);
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      disbanding_ = true;
      changed_.notify_all();
      throw;
    }
  }

  // Older items come first, since they hold up the ones behind them.
  std::optional<PipelineItem> next_item() {
    std::unique_lock lock(mutex_);
    disbanding_ |= thread_allowance() != team_;
    while (!disbanding_ && !is_drained()) {
      if (!resumable_.empty()) {
        const PipelineItem item = resumable_.front();
        resumable_.pop_front();
        return item;
      }
      if (making_ || exhausted_ || pausing_ || free_slots_.empty()) {
        changed_.wait(lock);
        continue;
      }
      pausing_ = pause_.is_due && pause_.is_due();
      if (pausing_) continue;
      const std::size_t slot = free_slots_.back();
      free_slots_.pop_back();
      making_ = true;
      lock.unlock();
      const bool made = make_(slot);
      lock.lock();
      making_ = false;
      changed_.notify_one();
      if (made) return PipelineItem{slot, made_++, 0};
      exhausted_ = true;
      free_slots_.push_back(slot);
    }
    changed_.notify_all();
    return std::nullopt;
  }

  void advance(PipelineItem item) {
    for (; item.stage < stages_.size(); ++item.stage) {
      const Stage& stage = stages_[item.stage];
      const bool ordered = stage.kind == Stage::Kind::ordered;
      if (ordered && !turnstiles_[item.stage].enter(item)) return;
      MappedFile::mind_budget();
      stage.work(item.slot);
      if (!ordered) continue;
      if (const std::optional<PipelineItem> next = turnstiles_[item.stage].leave()) {
        const std::scoped_lock lock(mutex_);
        resumable_.push_back(*next);
        changed_.notify_one();
      }
    }
    const std::scoped_lock lock(mutex_);
    free_slots_.push_back(item.slot);
    if (!resumable_.empty()) changed_.notify_one();  // otherwise this thread takes the slot itself
  }

  const std::function<bool(std::size_t)>& make_;
  const std::vector<Stage>& stages_;
  const Pause& pause_;
  std::vector<Turnstile> turnstiles_;
  std::size_t slots_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<PipelineItem> resumable_;
  std::vector<std::size_t> free_slots_;  // a stack, so that the warmest buffers are used again
  std::uint64_t made_ = 0;
  bool making_ = false;
  bool exhausted_ = false;
  bool pausing_ = false;
  unsigned team_ = 0;
  bool disbanding_ = false;
};

}  // namespace

std::size_t pipeline_slots() { return std::size_t{4} * thread_count(); }

void run_pipeline(const std::function<bool(std::size_t slot)>& make, const std::vector<Stage>& stages,
                  const Pause& pause) {
  Pipeline(make, stages, pause).run();
}

}  // namespace lodgraph
