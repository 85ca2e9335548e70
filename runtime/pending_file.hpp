#pragma once

#include <exception>
#include <string_view>
#include <thread>

#include "runtime/file.hpp"

namespace lodgraph {

// A file that appears at its destination whole or not at all. Until `publish` it has no name, so even a killed
// process leaves nothing behind. Where the file system cannot do that (NFS), it has a hidden name instead.
class PendingFile {
 public:
  explicit PendingFile(fs::path destination);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  [[nodiscard]] const File& file() const { return file_; }
  // Has the disk keep up with the writes from now on, so that `publish` has little left to wait for.
  void sync_in_background();
  // Ends that, and its thread, once all is on the disk.
  void finish_syncing();
  // Syncs the file and renames it over the destination.
  void publish();
  // For many small files that are easily made again. `path` is in the destination's folder.
  void publish_unsynced(const fs::path& path);

 private:
  fs::path destination_;
  fs::path hidden_;
  bool has_hidden_name_ = false;
  File file_;
  std::exception_ptr sync_failure_;  // the kernel reports a lost write only once
  std::jthread syncer_;
};

// Whole or not at all, but without waiting for the disk.
void publish_small_file(const fs::path& path, std::string_view content);

// Those with a hidden name whose process was killed.
void remove_abandoned_files(const fs::path& folder);

// Every kind of file that lodgraph writes opens with a signature of its own.
bool starts_with_signature(const fs::path& path, std::string_view signature);

// Fails if `path` holds somebody else's file, which must not be replaced.
void require_replaceable(const fs::path& path, std::string_view signature);

}  // namespace lodgraph
