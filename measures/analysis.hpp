#pragma once

#include <array>
#include <optional>
#include <string>

#include "graph/graph_view.hpp"
#include "measures/clustering.hpp"
#include "measures/communities.hpp"
#include "measures/components.hpp"
#include "measures/diameter.hpp"
#include "measures/engine.hpp"
#include "measures/exact_diameter.hpp"
#include "measures/mean_distance.hpp"
#include "measures/pagerank.hpp"
#include "measures/powerlaw.hpp"
#include "measures/rdf/classes.hpp"
#include "measures/rdf/literals.hpp"
#include "measures/rdf/predicates.hpp"
#include "measures/rdf/roles.hpp"
#include "runtime/value.hpp"

namespace lodgraph {

// One graph under one engine. What several measures share is computed when the first of them asks, and kept.
// Only `n` and `m` may be asked of a graph without edges.
class Analysis {
 public:
  Analysis(const GraphView& graph, EngineKind engine, Reporter& reporter)
      : graph_(graph), engine_kind_(engine), reporter_(reporter) {}

  [[nodiscard]] const GraphView& graph() const { return graph_; }
  [[nodiscard]] EngineKind engine_kind() const { return engine_kind_; }
  [[nodiscard]] std::uint64_t vertex_count() const { return graph_.adjacency().vertex_count; }
  [[nodiscard]] std::uint64_t edge_count() const { return graph_.adjacency().edge_count; }
  [[nodiscard]] double n() const { return static_cast<double>(vertex_count()); }
  [[nodiscard]] double m() const { return static_cast<double>(edge_count()); }
  [[nodiscard]] Value term(VertexId vertex) const { return std::string(graph_.vertex_term(vertex)); }

  Engine& engine();
  const Adjacency& simple_graph();
  SimpleEngine& simple_engine();
  // Builds the simple graph, and frees the engine with its reversed graph or igraph's copy.
  void trade_directed_for_simple();

  const DegreeSummary& degrees(Direction direction);
  const std::optional<PowerLaw>& power_law(Direction direction);
  const std::optional<PowerLaw>& discrete_power_law(Direction direction);
  const PairCounts& pairs();
  const RankSummary& pagerank();
  const PseudoDiameter& pseudo_diameter();
  const Components& components(Connection connection);

  const Clustering& clustering();
  const DiameterBounds& diameter();
  // Nothing if no two vertices are connected.
  const std::optional<TypicalDistances>& distances();
  std::optional<VertexId> most_central_vertex();
  const Communities& communities();

  const PredicateCensus& predicates();
  const RoleCounts& roles();
  const ClassCensus& classes();
  const LiteralCensus& literals();

 private:
  template <class T>
  const T& kept(std::optional<T>& place, const char* step, auto compute);
  const VertexSet& largest_weak_component() { return components(Connection::weak).largest; }

  const GraphView& graph_;
  EngineKind engine_kind_;
  Reporter& reporter_;
  std::unique_ptr<Engine> engine_;
  std::optional<OwnedAdjacency> simple_graph_;
  std::unique_ptr<SimpleEngine> simple_engine_;

  std::array<std::optional<DegreeSummary>, 3> degrees_;
  std::array<std::optional<std::optional<PowerLaw>>, 3> power_laws_;
  std::array<std::optional<std::optional<PowerLaw>>, 3> discrete_power_laws_;
  std::optional<PairCounts> pairs_;
  std::optional<RankSummary> pagerank_;
  std::optional<PseudoDiameter> pseudo_diameter_;
  std::array<std::optional<Components>, 2> components_;
  std::optional<Clustering> clustering_;
  std::optional<DiameterBounds> diameter_;
  std::optional<std::optional<TypicalDistances>> distances_;
  std::optional<Communities> communities_;
  std::optional<PredicateCensus> predicates_;
  std::optional<RoleCounts> roles_;
  std::optional<ClassCensus> classes_;
  std::optional<LiteralCensus> literals_;
};

}  // namespace lodgraph
