#pragma once

#include <memory>
#include <span>
#include <vector>

#include "graph/vertex_set.hpp"
#include "measures/degree_summary.hpp"
#include "runtime/reporter.hpp"

namespace lodgraph {

constexpr double pagerank_damping = 0.85;

struct PairCounts {
  std::uint64_t distinct = 0;      // ordered pairs that have an edge
  std::uint64_t max_degree = 0;    // in plus out, over those pairs
  std::uint64_t reciprocated = 0;  // edges whose reverse pair exists
  bool operator==(const PairCounts&) const = default;
};

struct Farthest {
  std::uint64_t distance = 0;
  std::vector<VertexId> vertices;  // in any order
};

// The primitives from which every measure is derived. The graph has at least one vertex.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual DegreeSummary degrees(Direction direction) = 0;
  virtual PairCounts pairs() = 0;
  // Sums to 1.
  virtual LargeArray<double> pagerank() = 0;
  // On a tie, the one with the lowest vertex.
  virtual VertexSet largest_strong_component() = 0;
  // Along the direction of the edges, never leaving `within`.
  virtual Farthest farthest_from(VertexId source, const VertexSet& within) = 0;
  // In plus out, counting only the edges whose other end is in `within`.
  virtual std::uint64_t degree_within(VertexId vertex, const VertexSet& within) = 0;
};

enum class EngineKind { openmp, igraph };

constexpr std::string_view name_of(EngineKind kind) { return kind == EngineKind::openmp ? "openmp" : "igraph"; }

// Our kernels, on the graph where it lies.
std::unique_ptr<Engine> make_openmp_engine(const Adjacency& graph, Reporter& reporter);
// Loads the whole graph into igraph: the reference. Only one thread of a process may use igraph.
std::unique_ptr<Engine> make_igraph_engine(const Adjacency& graph);

}  // namespace lodgraph
