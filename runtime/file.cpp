#include "runtime/file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <utility>

#include "runtime/error.hpp"
#include "runtime/pending_file.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

File checked_file(int descriptor, std::string_view verb, std::string name) {
  if (descriptor < 0) fail_with_errno(verb, name);
  return {descriptor, std::move(name)};
}

std::size_t transfer(std::string_view verb, const std::string& name, auto system_call) {
  while (true) {
    const ssize_t count = system_call();
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR) fail_with_errno(verb, name);
  }
}

}  // namespace

File::File(File&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(name_, other.name_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

File File::open(const fs::path& path) {
  return checked_file(::open(path.c_str(), O_RDONLY | O_CLOEXEC), "open", path);
}

File File::create(const fs::path& path) {
  return checked_file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), "create", path);
}

File File::open_for_update(const fs::path& path) {
  return checked_file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666), "open", path);
}

File File::scratch(const fs::path& folder) {
  std::string name = "a scratch file in " + folder.string();
  const int unnamed = ::open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
  if (unnamed >= 0) return {unnamed, std::move(name)};
  remove_abandoned_files(folder);
  std::string path = folder / fmt::format("{}XXXXXX{}", hidden_prefix, hidden_suffix);
  File file =
      checked_file(::mkostemps(path.data(), hidden_suffix.size(), O_CLOEXEC), "create", std::move(name));
  ::unlink(path.c_str());
  return file;
}

File File::in_memory() {
  File file(::memfd_create("lodgraph", MFD_CLOEXEC), "a file in memory");
  if (file.descriptor() < 0) fail_with_errno("create", file.name());
  return file;
}

File File::standard_input() {
  return checked_file(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "open", "standard input");
}

File File::standard_output() {
  return checked_file(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "open", "standard output");
}

std::optional<std::uint64_t> File::size() const {
  struct stat status{};
  if (::fstat(descriptor_, &status) != 0) fail_with_errno("examine", name_);
  if (!S_ISREG(status.st_mode)) return std::nullopt;
  return status.st_size;
}

bool File::is_readable_now() const {
  pollfd wanted{descriptor_, POLLIN, 0};
  return ::poll(&wanted, 1, 0) != 0;
}

std::size_t File::read_some(std::span<char> buffer) const {
  return transfer("read", name_, [&] { return ::read(descriptor_, buffer.data(), buffer.size()); });
}

std::size_t File::read_at(std::uint64_t offset, std::span<char> buffer) const {
  std::size_t done = 0;
  while (done < buffer.size()) {
    const std::size_t count = transfer("read", name_, [&] {
      return ::pread(descriptor_, buffer.data() + done, buffer.size() - done,
                     static_cast<off_t>(offset + done));
    });
    if (count == 0) break;
    done += count;
  }
  return done;
}

std::string File::read_rest() const {
  std::string text;
  text.resize(std::max<std::uint64_t>(size().value_or(0) + 1, 512));
  std::size_t filled = 0;
  while (const std::size_t count = read_some(std::span(text).subspan(filled))) {
    filled += count;
    if (filled == text.size()) text.resize(2 * filled);
  }
  text.resize(filled);
  return text;
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    bytes.remove_prefix(
        transfer("write", name_, [&] { return ::write(descriptor_, bytes.data(), bytes.size()); }));
  }
}

void File::write_at(std::uint64_t offset, std::string_view bytes) const {
  while (!bytes.empty()) {
    const std::size_t count = transfer("write", name_, [&] {
      return ::pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    });
    bytes.remove_prefix(count);
    offset += count;
  }
}

void File::truncate() const {
  if (::ftruncate(descriptor_, 0) != 0) fail_with_errno("write", name_);
}

void File::sync() const {
  if (::fsync(descriptor_) != 0) fail_with_errno("write", name_);
}

void File::allocate(std::uint64_t size) const {
  errno = ::posix_fallocate(descriptor_, 0, static_cast<off_t>(size));
  if (errno != 0) fail_with_errno("write", name_);
}

File lock_folder(const fs::path& folder, const std::function<void()>& before_waiting) {
  create_folder(folder);
  File lock = File::open_for_update(folder / ".lock");
  if (::flock(lock.descriptor(), LOCK_EX | LOCK_NB) == 0) return lock;
  before_waiting();
  if (::flock(lock.descriptor(), LOCK_EX) != 0) fail_with_errno("lock", lock.name());
  return lock;
}

std::uint64_t free_disk(const fs::path& folder) {
  std::error_code unknown;  // which gives the highest number
  return fs::space(folder, unknown).available;
}

void require_free_disk(const fs::path& folder, std::uint64_t bytes, std::string_view purpose) {
  const std::uint64_t available = free_disk(folder);
  if (available >= bytes) return;
  throw SystemError(fmt::format("{} needs at least {} in {}, and only {} are free", purpose, human_bytes(bytes),
                                folder.string(), human_bytes(available)),
                    "disk full");
}

void create_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  errno = error.value();
  if (error) fail_with_errno("create the folder", folder.native());
}

std::string last_part_of(const fs::path& path) {
  return (fs::current_path() / path / "").lexically_normal().parent_path().filename();
}

}  // namespace lodgraph
