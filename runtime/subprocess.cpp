#include "runtime/subprocess.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include "runtime/error.hpp"
#include "runtime/file.hpp"
#include "runtime/handle.hpp"
#include "runtime/text.hpp"

namespace lodgraph {

std::string output_of(std::vector<std::string> words) {
  const File output(::memfd_create("output", MFD_CLOEXEC), words.front());
  const File errors(::memfd_create("errors", MFD_CLOEXEC), words.front());
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  const Handle<posix_spawn_file_actions_t, posix_spawn_file_actions_destroy> actions_owner(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors.descriptor(), STDERR_FILENO);

  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  pid_t process = 0;
  errno = posix_spawnp(&process, arguments.front(), &actions, nullptr, arguments.data(), environ);
  if (errno != 0) fail_with_errno("run", words.front());
  int status = 0;
  if (::waitpid(process, &status, 0) < 0) fail_with_errno("wait for", words.front());
  const auto text_of = [](const File& file) { return File::open(file.path_by_descriptor()).read_rest(); };
  if (status != 0) fail("{} failed: {}", words.front(), excerpt(trimmed(text_of(errors)), 500));
  return text_of(output);
}

}  // namespace lodgraph
