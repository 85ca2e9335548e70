#include "measures/analysis.hpp"

#include "measures/ranking.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

auto& slot_of(auto& array, auto choice) { return array.at(static_cast<std::size_t>(choice)); }

std::unique_ptr<SimpleEngine> make_simple_engine(EngineKind kind, const Adjacency& simple) {
  return kind == EngineKind::igraph ? make_simple_igraph_engine(simple) : make_simple_openmp_engine(simple);
}

}  // namespace

template <class T>
const T& Analysis::kept(std::optional<T>& place, const char* step, auto compute) {
  if (place) return *place;
  reporter_.progress({step, 0, "", 0});
  return place.emplace(compute());
}

Engine& Analysis::engine() {
  if (!engine_) {
    engine_ = engine_kind_ == EngineKind::igraph ? make_igraph_engine(graph_.adjacency())
                                                 : make_openmp_engine(graph_.adjacency(), reporter_);
  }
  return *engine_;
}

const Adjacency& Analysis::simple_graph() {
  return kept(simple_graph_, "simple graph", [&] { return engine().simple_graph(); }).view();
}

SimpleEngine& Analysis::simple_engine() {
  if (!simple_engine_) simple_engine_ = make_simple_engine(engine_kind_, simple_graph());
  return *simple_engine_;
}

void Analysis::trade_directed_for_simple() {
  simple_graph();
  engine_.reset();
}

const DegreeSummary& Analysis::degrees(Direction direction) {
  return kept(slot_of(degrees_, direction), "degrees", [&] { return engine().degrees(direction); });
}

const std::optional<PowerLaw>& Analysis::power_law(Direction direction) {
  return kept(slot_of(power_laws_, direction), "power law",
              [&] { return fit_power_law(degrees(direction).histogram); });
}

const std::optional<PowerLaw>& Analysis::discrete_power_law(Direction direction) {
  return kept(slot_of(discrete_power_laws_, direction), "discrete power law",
              [&] { return fit_discrete_power_law(degrees(direction).histogram); });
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

const Components& Analysis::components(Connection connection) {
  return kept(slot_of(components_, connection), "components",
              [&] { return summarise_components(engine().components(connection)); });
}

const Clustering& Analysis::clustering() {
  return kept(clustering_, "triangles",
              [&] { return summarise_clustering(simple_graph(), simple_engine().triangles()); });
}

const DiameterBounds& Analysis::diameter() {
  return kept(diameter_, "diameter", [&] {
    const SearchLimits limits = diameter_search_limits(simple_graph());
    const DiameterBounds bounds =
        bound_diameter(simple_engine(), simple_graph(), largest_weak_component(), limits, reporter_);
    if (bounds.lower != bounds.upper)
      reporter_.note(with_commas(bounds.searches) +
                     " searches did not settle the diameter, so only its bounds are given");
    return bounds;
  });
}

const std::optional<TypicalDistances>& Analysis::distances() {
  return kept(distances_, "mean distance", [&]() -> std::optional<TypicalDistances> {
    if (simple_graph().edge_count == 0) return std::nullopt;
    return estimate_distances(simple_engine(), simple_graph(), largest_weak_component(), reporter_);
  });
}

std::optional<VertexId> Analysis::most_central_vertex() {
  if (simple_graph().edge_count == 0) return std::nullopt;
  reporter_.progress({"eigenvector", 0, "", 0});
  const std::optional<LargeArray<double>> entries = simple_engine().eigenvector(largest_weak_component());
  if (entries) return first_near_max(*entries, largest_value(*entries));
  reporter_.note("the eigenvector did not converge, as happens where no part of a graph stands out");
  return std::nullopt;
}

const Communities& Analysis::communities() {
  return kept(communities_, "communities", [&] {
    const VertexSet resources = VertexSet::all(vertex_count()).without(graph_.literals());
    const OwnedAdjacency among = induced_subgraph(simple_graph(), resources).adjacency;
    if (among.view().edge_count == 0) return Communities{among.view().vertex_count, std::nullopt};
    return summarise_communities(among.view(), make_simple_engine(engine_kind_, among.view())->communities());
  });
}

const PredicateCensus& Analysis::predicates() {
  return kept(predicates_, "predicates", [&] { return count_predicate_use(graph_); });
}

const RoleCounts& Analysis::roles() {
  return kept(roles_, "terms", [&] { return count_roles(graph_, predicates()); });
}

const ClassCensus& Analysis::classes() {
  return kept(classes_, "classes", [&] { return count_classes(graph_); });
}

const LiteralCensus& Analysis::literals() {
  return kept(literals_, "literals",
              [&] { return count_literals(graph_.vertex_terms(), engine().degree_of_each(Direction::in)); });
}

}  // namespace lodgraph
