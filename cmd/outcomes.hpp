#pragma once

#include <map>
#include <set>
#include <string>

#include "cmd/commands.hpp"
#include "cmd/job.hpp"

namespace lodgraph {

// Tells the user how each job of a batch has ended, and sums up.
class Outcomes {
 public:
  explicit Outcomes(Display& display, std::string_view noun = "dataset") : display_(display), noun_(noun) {}

  void add(const std::string& name, const JobResult& result);
  // After more than one job, it lists the failures by cause.
  ExitStatus conclude();

 private:
  Display& display_;
  std::string_view noun_;                                       // for a job
  std::map<std::string, std::multiset<std::string>> failures_;  // the names, by cause
  std::size_t done_ = 0;
  std::size_t failed_ = 0;
  std::size_t deferred_ = 0;
};

}  // namespace lodgraph
