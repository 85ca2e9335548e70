#pragma once

#include <string_view>

#include "runtime/file.hpp"

namespace lodgraph {

constexpr int connections_per_host = 2;

// Waits for the right to connect to a host, and holds it until the file is closed. The limit counts all
// lodgraph processes of this user on this machine.
File take_host_slot(std::string_view host);

}  // namespace lodgraph
