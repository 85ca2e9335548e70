#include "runtime/pending_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdio>
#include <random>

#include "runtime/error.hpp"
#include "runtime/sleep.hpp"

namespace lodgraph {
namespace {

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

}  // namespace

PendingFile::PendingFile(fs::path destination)
    : destination_(std::move(destination)),
      hidden_(folder_of(destination_) /
              fmt::format("{}{:08x}{}", hidden_prefix, std::random_device()(), hidden_suffix)) {
  int descriptor = ::open(folder_of(destination_).c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
  if (descriptor < 0) {
    descriptor = ::open(hidden_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    has_hidden_name_ = true;
  }
  if (descriptor < 0) fail_with_errno("create", destination_.native());
  file_ = File(descriptor, destination_);
  ::flock(descriptor, LOCK_EX | LOCK_NB);  // which tells it from one that was abandoned
}

PendingFile::~PendingFile() {
  if (has_hidden_name_) ::unlink(hidden_.c_str());
}

void PendingFile::sync_in_background() {
  syncer_ = std::jthread([this](const std::stop_token& stop) {
    try {
      while (sleep_unless_stopped(stop, std::chrono::milliseconds(20))) file_.sync();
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

void publish_small_file(const fs::path& path, std::string_view content) {
  PendingFile pending(path);
  pending.file().write(content);
  pending.publish_unsynced(path);
}

void remove_abandoned_files(const fs::path& folder) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != fs::end(entry); entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (!name.starts_with(hidden_prefix) || !name.ends_with(hidden_suffix)) continue;
    const File file(::open(entry->path().c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC), name);
    // An empty one may be a moment old, and not yet locked.
    const bool may_be_new =
        entry->file_size(error) == 0 &&
        fs::file_time_type::clock::now() - entry->last_write_time(error) < std::chrono::minutes(1);
    if (!may_be_new && ::flock(file.descriptor(), LOCK_EX | LOCK_NB) == 0) fs::remove(*entry, error);
  }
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
