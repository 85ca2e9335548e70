#include "measures/analysis.hpp"

namespace lodgraph {

Engine& Analysis::engine() {
  if (!engine_) {
    engine_ =
        engine_kind_ == EngineKind::igraph ? make_igraph_engine(graph_) : make_openmp_engine(graph_, reporter_);
  }
  return *engine_;
}

template <class T>
const T& Analysis::kept(std::optional<T>& place, const char* step, auto compute) {
  if (place) return *place;
  reporter_.progress({step, 0, "", 0});
  return place.emplace(compute());
}

const DegreeSummary& Analysis::degrees(Direction direction) {
  return kept(degrees_.at(static_cast<std::size_t>(direction)), "degrees",
              [&] { return engine().degrees(direction); });
}

const std::optional<PowerLaw>& Analysis::power_law(Direction direction) {
  return kept(power_laws_.at(static_cast<std::size_t>(direction)), "power law",
              [&] { return fit_power_law(degrees(direction).histogram); });
}

const PairCounts& Analysis::pairs() {
  return kept(pairs_, "pairs", [&] { return engine().pairs(); });
}

const RankSummary& Analysis::pagerank() {
  return kept(pagerank_, "pagerank", [&] { return summarise_ranks(engine().pagerank()); });
}

const PseudoDiameter& Analysis::pseudo_diameter() {
  return kept(pseudo_diameter_, "diameter", [&] { return find_pseudo_diameter(engine(), vertex_count()); });
}

}  // namespace lodgraph
