#include "measures/connectivity/real_triples.hpp"

namespace lodgraph::connectivity {

void RealTriples::find_all_kinds() {
  const LargeArray<std::uint8_t> roles = graph_.roles();
  const VertexSet literals = graph_.view().literals();
  parallel_ranges(elements_.size(), [&](std::uint64_t local, std::uint64_t end) {
    for (; local < end; ++local) {
      if (elements_[local].is_assigned) continue;
      elements_[local].kind = local >= member_.vertices  ? Kind::properties
                              : literals.contains(local) ? Kind::literals
                                                         : kind_of_iri(roles[local]);
    }
  });
}

}  // namespace lodgraph::connectivity
