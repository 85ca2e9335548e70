// Each index is locked as one byte of a common file, which outlasts its folder.
#include "cmd/connectivity/index_hold.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "runtime/error.hpp"
#include "runtime/hash.hpp"

namespace lodgraph {
namespace {

File lock_file_of(const fs::path& index) { return File::open_for_update(index.parent_path() / ".users.lock"); }

// Returns whether it got the lock, which it always does if it waits.
bool lock_index(const File& file, const fs::path& index, short kind, bool waits) {
  struct flock byte{};
  byte.l_type = kind;
  byte.l_start = static_cast<off_t>(hash64(index.filename().native()) >> 2U);
  byte.l_len = 1;
  if (::fcntl(file.descriptor(), waits ? F_OFD_SETLKW : F_OFD_SETLK, &byte) == 0) return true;
  if (waits) fail_with_errno("lock", file.name());
  return false;
}

}  // namespace

File hold_index(const fs::path& index) {
  if (::access(index.parent_path().c_str(), W_OK) != 0) return {};
  File file = lock_file_of(index);
  lock_index(file, index, F_RDLCK, true);
  return file;
}

void remove_index(const fs::path& index, const std::function<void()>& before_waiting) {
  const File file = lock_file_of(index);
  if (!lock_index(file, index, F_WRLCK, false)) {
    before_waiting();
    lock_index(file, index, F_WRLCK, true);
  }
  fs::remove_all(index);
}

void remove_index_unless_held(const fs::path& index) {
  const File file = lock_file_of(index);
  if (lock_index(file, index, F_WRLCK, false)) fs::remove_all(index);
}

}  // namespace lodgraph
