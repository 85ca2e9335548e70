#pragma once

#include <cstdlib>
#include <thread>

#include "cmd/commands.hpp"
#include "runtime/sleep.hpp"
#include "runtime/text.hpp"

namespace lodgraph {

// --timeout for a command that has no workers: ends the process unless the result is destroyed first. As after
// a kill, no output file is left half written.
[[nodiscard]] inline std::jthread end_process_after(double seconds, Display& display) {
  if (seconds == 0) return {};
  return std::jthread([seconds, &display](const std::stop_token& stop) {
    constexpr double longest_wait = 1e9;  // that the clock can hold
    if (!sleep_unless_stopped(stop, std::chrono::duration<double>(std::min(seconds, longest_wait)))) return;
    display.error({}, "stopped by --timeout after " + human_duration(seconds));
    std::_Exit(static_cast<int>(ExitStatus::failed));
  });
}

}  // namespace lodgraph
