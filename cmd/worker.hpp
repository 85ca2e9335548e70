#pragma once

#include <csignal>
#include <string_view>

namespace lodgraph {

// `lodgraph worker FD` reads one job from the socket FD, does it, and writes its messages there.
constexpr std::string_view worker_command = "worker";

// Tells a worker how many threads it may use now, in the signal's value. Real-time signals keep their order.
inline int allowance_signal() { return SIGRTMIN; }

int serve_as_worker(int descriptor);

}  // namespace lodgraph
