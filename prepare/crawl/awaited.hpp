#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

namespace lodgraph::web {

// Values that many want and one makes. Any thread may use it.
template <class T>
class Awaited {
 public:
  using Shared = std::shared_ptr<const T>;
  using Receiver = std::function<void(const Shared&)>;

  // The receiver gets the value, now or later. If this returns true, the caller is the one who must make it.
  bool join(const std::string& key, Receiver receiver) {
    std::unique_lock lock(mutex_);
    Entry& entry = entries_[key];
    if (!entry.value) {
      entry.receivers.push_back(std::move(receiver));
      return entry.receivers.size() == 1;
    }
    const Shared value = entry.value;
    lock.unlock();
    receiver(value);
    return false;
  }

  // If it is not kept, the next to join makes it again.
  void settle(const std::string& key, const Shared& value, bool is_kept) {
    std::unique_lock lock(mutex_);
    const std::vector<Receiver> receivers = std::move(entries_.extract(key).mapped().receivers);
    if (is_kept) entries_[key].value = value;
    lock.unlock();
    for (const Receiver& receiver : receivers) receiver(value);
  }

  // Null unless it is settled and kept.
  Shared find(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = entries_.find(key);
    return found == entries_.end() ? nullptr : found->second.value;
  }

 private:
  struct Entry {
    Shared value;
    std::vector<Receiver> receivers;
  };

  std::mutex mutex_;
  std::unordered_map<std::string, Entry> entries_;
};

}  // namespace lodgraph::web
