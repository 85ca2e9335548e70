#include "runtime/scratch.hpp"

#include <algorithm>
#include <utility>

#include "runtime/error.hpp"
#include "runtime/memory.hpp"

namespace lodgraph {
namespace {

fs::path& chosen_scratch_folder() {
  static fs::path folder;
  return folder;
}

}  // namespace

void set_scratch_folder(const fs::path& folder) { chosen_scratch_folder() = folder; }

fs::path scratch_folder() {
  return chosen_scratch_folder().empty() ? fs::temp_directory_path() : chosen_scratch_folder();
}

File new_scratch_file() { return File::scratch(scratch_folder()); }

void Spilled::read_into(void* out) const {
  if (size != 0 && file->read_at(offset, {static_cast<char*>(out), size}) != size)
    fail("{} has lost data", file->name());
}

Spilled SpillWriter::write(std::string_view bytes) {
  if (bytes.empty()) return {};
  std::unique_lock lock(mutex_);
  // The files grow with the total, so that few are open.
  if (!file_ || in_file_ > std::max(std::uint64_t{128} << 20, in_all_ / 16)) {
    file_ = std::make_shared<File>(new_scratch_file());
    in_file_ = 0;
  }
  Spilled spilled{file_, in_file_, bytes.size()};
  in_file_ += bytes.size();
  in_all_ += bytes.size();
  lock.unlock();
  spilled.file->write_at(spilled.offset, bytes);
  return spilled;
}

void Spool::append(std::string_view bytes) {
  newest_ += bytes;
  size_ += bytes.size();
  if (newest_.size() < table_memory() / 128) return;
  spilled_.push_back(writer_.write(newest_));
  newest_.clear();
}

void Spool::drain(const std::function<void(std::string_view)>& visit) {
  std::string bytes;
  for (const Spilled& part : std::exchange(spilled_, {})) {
    bytes.resize(part.size);
    part.read_into(bytes.data());
    visit(bytes);
  }
  visit(std::exchange(newest_, {}));
  size_ = 0;
}

}  // namespace lodgraph
