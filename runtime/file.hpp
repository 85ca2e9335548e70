#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace lodgraph {

namespace fs = std::filesystem;

// An open file descriptor. Every failure is an Error that names the file.
class File {
 public:
  File() = default;
  File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}
  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  static File open(const fs::path& path);
  static File create(const fs::path& path);
  // For reading and writing; created if it is missing.
  static File open_for_update(const fs::path& path);
  // A file without a name, which is gone once it is closed, however the process ends.
  static File scratch(const fs::path& folder);
  static File in_memory();
  static File standard_input();
  static File standard_output();

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  // Opens the same file again, even if it has no name.
  [[nodiscard]] std::string path_by_descriptor() const {
    return "/proc/self/fd/" + std::to_string(descriptor_);
  }
  // Nothing for a pipe, a terminal or a device.
  [[nodiscard]] std::optional<std::uint64_t> size() const;

  // Whether a read would return without waiting.
  [[nodiscard]] bool is_readable_now() const;
  // Returns 0 only at the end.
  [[nodiscard]] std::size_t read_some(std::span<char> buffer) const;
  // Returns less than was asked only at the end.
  [[nodiscard]] std::size_t read_at(std::uint64_t offset, std::span<char> buffer) const;
  [[nodiscard]] std::string read_rest() const;
  void write(std::string_view bytes) const;
  void write_at(std::uint64_t offset, std::string_view bytes) const;
  void truncate() const;
  void sync() const;
  // Takes the disk space now, so that writing through a mapping cannot fail.
  void allocate(std::uint64_t size) const;

 private:
  int descriptor_ = -1;
  std::string name_;
};

template <class T>
std::string_view bytes_of(std::span<T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

// Around the name that a temporary file has where it cannot go without one.
constexpr std::string_view hidden_prefix = ".lodgraph-";
constexpr std::string_view hidden_suffix = ".partial";

void create_folder(const fs::path& folder);

// Creates the folder, and holds its lock until the file is closed. It calls `before_waiting` if another has it.
File lock_folder(const fs::path& folder, const std::function<void()>& before_waiting = [] {});

std::uint64_t free_disk(const fs::path& folder);
// `purpose` opens the message.
void require_free_disk(const fs::path& folder, std::uint64_t bytes, std::string_view purpose);

// The name of a file or folder, also where it is written as `a/b/` or `.`.
std::string last_part_of(const fs::path& path);

}  // namespace lodgraph
