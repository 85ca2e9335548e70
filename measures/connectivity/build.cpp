#include "measures/connectivity/build.hpp"

#include "measures/connectivity/phases.hpp"
#include "measures/connectivity/set_counts.hpp"

namespace lodgraph::connectivity {
namespace {

struct PhaseRow {
  std::string_view name;
  void (*run)(const Plan&, std::size_t task);
};

// In the order of Phase.
constexpr auto phase_rows = std::to_array<PhaseRow>({
    {"hashing terms", scatter_terms},
    {"joining terms", join_terms},
    {"closing links", [](const Plan& plan, std::size_t /*task*/) { close_links(plan); }},
    {"mapping triples", scatter_triples},
    {"joining triples", join_triples},
    {"summing counts",
     [](const Plan& plan, std::size_t /*task*/) {
       sum_counts(plan);
       remove_interim_stores(plan);
     }},
});

}  // namespace

std::string_view name_of(Phase phase) { return phase_rows.at(static_cast<std::size_t>(phase)).name; }

std::vector<Step> missing_steps(const Plan& plan) {
  std::vector<Step> steps;
  if (has_all_output(plan, {Phase::sum_counts, 0})) return steps;
  for (std::size_t phase = 0; phase < phase_rows.size(); ++phase) {
    for (Step step{static_cast<Phase>(phase), 0}; step.task < tasks_of(plan, step.phase); ++step.task) {
      if (!has_all_output(plan, step)) steps.push_back(step);
    }
  }
  return steps;
}

void run_step(const Plan& plan, const Step& step, Reporter& reporter) {
  reporter.progress({std::string(name_of(step.phase)), 0, "", 0});
  phase_rows.at(static_cast<std::size_t>(step.phase)).run(plan, step.task);
}

// For the largest member's table, or for a closure in which a tenth of the terms have a link.
std::uint64_t ample_memory(const Plan& plan) {
  std::uint64_t bytes = 4 * plan.positions();
  for (const Member& member : plan.members) bytes = std::max(bytes, 16 * member.terms());
  return bytes;
}

}  // namespace lodgraph::connectivity
