#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>

#include "measures/diameter.hpp"
#include "measures/engine.hpp"
#include "measures/pagerank.hpp"
#include "measures/powerlaw.hpp"
#include "runtime/value.hpp"

namespace lodgraph {

// One graph under one engine. What several measures share is computed when the first of them asks, and kept.
class Analysis {
 public:
  using TermOf = std::function<std::string(VertexId)>;

  // The graph has at least one edge.
  Analysis(const Adjacency& graph, TermOf term_of, EngineKind engine, Reporter& reporter)
      : graph_(graph), term_of_(std::move(term_of)), engine_kind_(engine), reporter_(reporter) {}

  [[nodiscard]] std::uint64_t vertex_count() const { return graph_.vertex_count; }
  [[nodiscard]] std::uint64_t edge_count() const { return graph_.edge_count; }
  [[nodiscard]] double n() const { return static_cast<double>(graph_.vertex_count); }
  [[nodiscard]] double m() const { return static_cast<double>(graph_.edge_count); }
  [[nodiscard]] Value term(VertexId vertex) const { return term_of_(vertex); }

  const DegreeSummary& degrees(Direction direction);
  const std::optional<PowerLaw>& power_law(Direction direction);
  const PairCounts& pairs();
  const RankSummary& pagerank();
  const PseudoDiameter& pseudo_diameter();

 private:
  Engine& engine();
  template <class T>
  const T& kept(std::optional<T>& place, const char* step, auto compute);

  Adjacency graph_;
  TermOf term_of_;
  EngineKind engine_kind_;
  Reporter& reporter_;
  std::unique_ptr<Engine> engine_;
  std::array<std::optional<DegreeSummary>, 3> degrees_;
  std::array<std::optional<std::optional<PowerLaw>>, 3> power_laws_;
  std::optional<PairCounts> pairs_;
  std::optional<RankSummary> pagerank_;
  std::optional<PseudoDiameter> pseudo_diameter_;
};

// Null where the denominator is 0.
inline Value ratio(double numerator, double denominator) {
  return denominator == 0 ? Value() : Value(numerator / denominator);
}

}  // namespace lodgraph
