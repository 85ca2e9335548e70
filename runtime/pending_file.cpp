#include "runtime/pending_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdio>
#include <random>

#include "runtime/error.hpp"
#include "runtime/hash.hpp"
#include "runtime/sleep.hpp"

namespace lodgraph {
namespace {

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

fs::path hidden_name(const fs::path& destination, std::uint64_t number) {
  return folder_of(destination) / fmt::format("{}{:08x}{}", hidden_prefix, number, hidden_suffix);
}

// The lock is free once its writer has ended, or has renamed it and ended.
bool remove_if_abandoned(const fs::path& path) {
  const File file(::open(path.c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC), path);
  std::error_code error;
  return ::flock(file.descriptor(), LOCK_EX | LOCK_NB) == 0 &&
         fs::equivalent(path, file.path_by_descriptor(), error) && fs::remove(path, error);
}

}  // namespace

PendingFile::PendingFile(fs::path destination)
    : destination_(std::move(destination)), hidden_(hidden_name(destination_, std::random_device()())) {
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

void PendingFile::finish_syncing() {
  syncer_ = {};
  if (sync_failure_) std::rethrow_exception(sync_failure_);
  file_.sync();
}

void PendingFile::publish() {
  finish_syncing();
  publish_unsynced(destination_);
  File::open(folder_of(destination_)).sync();
}

// Only a file that has a name can replace another. That name follows from the destination, so what a kill
// leaves between the two steps is removed when the file is written again.
void PendingFile::publish_unsynced(const fs::path& path) {
  const auto link_to = [self = file_.path_by_descriptor()](const fs::path& name) {
    return ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  };
  if (!has_hidden_name_) {
    if (link_to(path)) return;
    const fs::path usual = hidden_name(path, hash64(path.filename().native()));
    if (link_to(usual) || (remove_if_abandoned(usual) && link_to(usual))) {
      hidden_ = usual;
    } else if (!link_to(hidden_)) {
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
    // An empty one may be a moment old, and not yet locked.
    const bool may_be_new =
        entry->file_size(error) == 0 &&
        fs::file_time_type::clock::now() - entry->last_write_time(error) < std::chrono::minutes(1);
    if (!may_be_new) remove_if_abandoned(*entry);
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
