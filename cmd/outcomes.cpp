#include "cmd/outcomes.hpp"

#include "runtime/text.hpp"

namespace lodgraph {

void Outcomes::add(const std::string& name, const JobResult& result) {
  display_.debug(name, fmt::format("ended after {}, with a peak of {}", human_duration(result.seconds),
                                   human_bytes(result.peak_memory)));
  if (result.is_deferred) {
    display_.note(name, "deferred: " + result.error);
    ++deferred_;
  } else if (!result.error.empty()) {
    display_.error(name, result.error);
    failures_[result.cause].insert(name);
    ++failed_;
  } else {
    done_ += result.was_up_to_date ? 0 : 1;
  }
}

ExitStatus Outcomes::conclude() {
  const ExitStatus status = failed_ == 0 ? ExitStatus::done : ExitStatus::failed;
  if (done_ + failed_ + deferred_ <= 1) return status;
  display_.note({}, fmt::format("{} done, {} failed{}", counted(done_, noun_), failed_,
                                deferred_ == 0 ? "" : fmt::format(", {} deferred", deferred_)));
  std::vector<std::pair<std::string, std::multiset<std::string>>> causes(failures_.begin(), failures_.end());
  std::ranges::stable_sort(causes, std::greater(), [](const auto& cause) { return cause.second.size(); });
  for (const auto& [cause, names] : causes)
    display_.note({},
                  fmt::format("{:>6} {}: {}", names.size(), cause, excerpt(CLI::detail::join(names, ", "))));
  return status;
}

}  // namespace lodgraph
