#pragma once

#include <vector>

#include "measures/connectivity/plan.hpp"
#include "runtime/reporter.hpp"

namespace lodgraph::connectivity {

// In their order. None if the index is whole.
std::vector<Step> missing_steps(const Plan& plan);

// On all threads. What it writes appears whole or not at all.
void run_step(const Plan& plan, const Step& step, Reporter& reporter);

std::string_view name_of(Phase phase);

// The table memory with which no step needs a scratch file.
std::uint64_t ample_memory(const Plan& plan);

}  // namespace lodgraph::connectivity
