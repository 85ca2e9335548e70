#include "runtime/pending_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <condition_variable>
#include <cstdio>
#include <random>

#include "runtime/error.hpp"

namespace lodgraph {
namespace {

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

}  // namespace

PendingFile::PendingFile(fs::path destination)
    : destination_(std::move(destination)),
      hidden_(folder_of(destination_) / fmt::format(".lodgraph-{:08x}.partial", std::random_device()())) {
  int descriptor = ::open(folder_of(destination_).c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
  if (descriptor < 0) {
    descriptor = ::open(hidden_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    has_hidden_name_ = true;
  }
  if (descriptor < 0) fail_with_errno("create", destination_.native());
  file_ = File(descriptor, destination_);
}

PendingFile::~PendingFile() {
  if (has_hidden_name_) ::unlink(hidden_.c_str());
}

void PendingFile::sync_in_background() {
  syncer_ = std::jthread([this](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopped;
    try {
      while (
          !stopped.wait_for(lock, stop, std::chrono::milliseconds(20), [&] { return stop.stop_requested(); }))
        file_.sync();
    } catch (const Error&) {
      sync_failure_ = std::current_exception();
    }
  });
}

void PendingFile::publish() {
  syncer_ = {};
  if (sync_failure_) std::rethrow_exception(sync_failure_);
  file_.sync();
  publish_unsynced(destination_);
  File::open(folder_of(destination_)).sync();
}

void PendingFile::publish_unsynced(const fs::path& path) {
  if (!has_hidden_name_) {
    const std::string self = file_.path_by_descriptor();
    if (::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, hidden_.c_str(), AT_SYMLINK_FOLLOW) != 0) {
      fail_with_errno("create", destination_.native());
    }
    has_hidden_name_ = true;
  }
  if (std::rename(hidden_.c_str(), path.c_str()) != 0) fail_with_errno("replace", path.native());
  has_hidden_name_ = false;
}

bool starts_with_signature(const fs::path& path, std::string_view signature) {
  if (!fs::is_regular_file(path)) return false;
  std::string head(signature.size(), '\0');
  return File::open(path).read_at(0, head) == head.size() && head == signature;
}

void require_replaceable(const fs::path& path, std::string_view signature) {
  if (fs::exists(fs::symlink_status(path)) && !starts_with_signature(path, signature)) {
    fail("{} is in the way: it does not look like a file that lodgraph wrote, so move or delete it yourself",
         path.string());
  }
}

}  // namespace lodgraph
