#include "prepare/fetch/host_slot.hpp"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <thread>

#include "runtime/error.hpp"
#include "runtime/hash.hpp"

namespace lodgraph {

// A slot is a name in Linux's abstract socket namespace, on which nobody listens. Unlike a lock file it needs
// no folder, and the kernel frees it however its holder ends.
File take_host_slot(std::string_view host) {
  File slot(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), "a connection slot");
  for (int turn = 0;; turn = (turn + 1) % connections_per_host) {
    sockaddr_un address{AF_UNIX, {}};
    fmt::format("lodgraph/{}/{:016x}/{}", ::getuid(), hash64(host), turn)
        .copy(&address.sun_path[1], sizeof address.sun_path - 1);
    if (::bind(slot.descriptor(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0)
      return slot;
    if (errno != EADDRINUSE) fail_with_errno("take", slot.name());
    if (turn == connections_per_host - 1) std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

}  // namespace lodgraph
