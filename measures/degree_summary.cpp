#include "measures/degree_summary.hpp"

#include <map>

namespace lodgraph {

DegreeSummary merge_summaries(const std::vector<DegreeSummary>& parts) {
  DegreeSummary whole;
  std::map<std::uint64_t, std::uint64_t> counts;
  for (const DegreeSummary& part : parts) {
    if (counts.empty() || part.max() > counts.rbegin()->first) whole.max_vertex = part.max_vertex;
    for (const auto [degree, vertices] : part.histogram) counts[degree] += vertices;
  }
  for (const auto& [degree, vertices] : counts) whole.histogram.push_back({degree, vertices});
  return whole;
}

}  // namespace lodgraph
