#pragma once

#include <cstdint>
#include <string>

namespace lodgraph {

struct Progress {
  std::string step;  // "reading", "pagerank"
  std::uint64_t count = 0;
  std::string unit;     // what `count` counts, such as "statements"; empty if nothing
  double fraction = 0;  // of the step that is done; 0 where unknown
};

// Where long work tells the user how it is going. Calls may come from any thread. The base class is silent.
class Reporter {
 public:
  virtual ~Reporter() = default;
  virtual void progress(const Progress& /*progress*/) {}
  virtual void note(const std::string& /*message*/) {}
};

}  // namespace lodgraph
