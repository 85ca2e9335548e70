#include "runtime/mapped_file.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <cstdlib>
#include <map>
#include <mutex>
#include <thread>

#include "runtime/error.hpp"
#include "runtime/memory.hpp"

namespace lodgraph {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto between_patrols = std::chrono::milliseconds(1);
constexpr auto between_looks = std::chrono::microseconds(100);

class Mappings {
 public:
  // Returns whether they are large enough to need watching.
  bool add(void* address, std::size_t size) {
    const std::scoped_lock lock(mutex_);
    sizes_.emplace(address, size);
    total_ += size;
    if (patrol_.joinable() || total_ < allowed() / 8) return patrol_.joinable();
    statm_ = File::open("/proc/self/statm");
    patrol_ = std::jthread([this](const std::stop_token& stop) {
      for (; !stop.stop_requested(); std::this_thread::sleep_for(between_patrols)) look();
    });
    return true;
  }

  void remove(void* address) {
    const std::scoped_lock lock(mutex_);
    total_ -= sizes_.extract(address).mapped();
  }

  // Threads that come meanwhile wait, and so map no more.
  void look_if_due() {
    if (Clock::now() >= next_look_.load(std::memory_order_relaxed)) look();
  }

 private:
  static std::uint64_t allowed() { return std::max(memory_budget(), least_memory); }

  // Where too few pages are those of files, giving them back would only be slow.
  [[nodiscard]] bool holds_too_much() const {
    std::array<char, 128> text{};
    if (::pread(statm_.descriptor(), text.data(), text.size() - 1, 0) <= 0) return true;
    char* rest = text.data();
    std::array<std::uint64_t, 3> bytes{};  // virtual, resident, and of files
    for (std::uint64_t& value : bytes) value = std::strtoull(rest, &rest, 10) * ::getpagesize();
    return bytes[1] > allowed() - least_memory / 8 && bytes[2] > allowed() / 16 + least_memory / 4;
  }

  void look() {
    const std::scoped_lock lock(mutex_);
    if (Clock::now() < next_look_.load()) return;
    if (holds_too_much()) {
      for (const auto& [address, size] : sizes_) ::madvise(address, size, MADV_DONTNEED);
    }
    next_look_ = Clock::now() + between_looks;
  }

  std::mutex mutex_;
  std::map<void*, std::size_t> sizes_;
  std::uint64_t total_ = 0;
  std::atomic<Clock::time_point> next_look_;
  File statm_;
  std::jthread patrol_;
};

Mappings& mappings() {
  static Mappings all;
  return all;
}

}  // namespace

MappedFile::MappedFile(const File& file, Mode mode) : size_(file.size().value_or(0)) {
  if (size_ == 0) return;
  address_ = ::mmap(nullptr, size_, PROT_READ | (mode == Mode::write ? PROT_WRITE : 0), MAP_SHARED,
                    file.descriptor(), 0);
  if (address_ == MAP_FAILED) fail_with_errno("map", file.name());
  is_watched = mappings().add(address_, size_);
}

MappedFile::~MappedFile() {
  if (size_ == 0) return;
  mappings().remove(address_);
  ::munmap(address_, size_);
}

void MappedFile::look_if_due() { mappings().look_if_due(); }

}  // namespace lodgraph
