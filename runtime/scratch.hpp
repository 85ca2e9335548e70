// Bytes that wait on disk. Scratch files have no names, so they are gone however the process ends.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/file.hpp"

namespace lodgraph {

void set_scratch_folder(const fs::path& folder);
fs::path scratch_folder();
File new_scratch_file();

// A file is freed with the last of these that lies in it.
struct Spilled {
  std::shared_ptr<const File> file;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;

  void read_into(void* out) const;
};

// Fills one scratch file after another, so that the disk gets back what has been used while more is written.
class SpillWriter {
 public:
  // On any thread.
  Spilled write(std::string_view bytes);

 private:
  std::mutex mutex_;
  std::shared_ptr<const File> file_;
  std::uint64_t in_file_ = 0;
  std::uint64_t in_all_ = 0;
};

// Bytes that are appended, and read back once. They stay in memory while they are a small part of the budget.
class Spool {
 public:
  void append(std::string_view bytes);
  [[nodiscard]] std::uint64_t size() const { return size_; }
  // In order, and never dividing what one call appended. It leaves the spool empty.
  void drain(const std::function<void(std::string_view)>& visit);

 private:
  SpillWriter writer_;
  std::vector<Spilled> spilled_;
  std::string newest_;
  std::uint64_t size_ = 0;
};

}  // namespace lodgraph
