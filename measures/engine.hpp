// The primitives from which every measure is derived.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "graph/vertex_set.hpp"
#include "measures/degree_summary.hpp"
#include "runtime/reporter.hpp"

namespace lodgraph {

constexpr double pagerank_damping = 0.85;

struct PairCounts {
  std::uint64_t distinct = 0;     // ordered pairs that have an edge
  std::uint64_t max_degree = 0;   // in plus out, over those pairs
  std::uint64_t max_targets = 0;  // of one vertex
  std::uint64_t max_sources = 0;
  std::uint64_t reciprocated = 0;  // edges whose reverse pair exists
  bool operator==(const PairCounts&) const = default;
};

struct Farthest {
  std::uint64_t distance = 0;
  std::vector<VertexId> vertices;  // in any order
};

enum class Connection { weak, strong };

// On the directed multigraph, which has at least one vertex.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual DegreeSummary degrees(Direction direction) = 0;
  virtual LargeArray<std::uint64_t> degree_of_each(Direction direction) = 0;
  virtual PairCounts pairs() = 0;
  // Sums to 1.
  virtual LargeArray<double> pagerank() = 0;
  // For each vertex, the lowest of its component.
  virtual LargeArray<VertexId> components(Connection connection) = 0;
  // On a tie, the one with the lowest vertex.
  virtual VertexSet largest_strong_component() = 0;
  // Along the direction of the edges, never leaving `within`.
  virtual Farthest farthest_from(VertexId source, const VertexSet& within) = 0;
  // In plus out, counting only the edges whose other end is in `within`.
  virtual std::uint64_t degree_within(VertexId vertex, const VertexSet& within) = 0;
  // Undirected, without loops or parallel edges.
  virtual OwnedAdjacency simple_graph() = 0;
};

// On the simple graph. A `component` is a connected one, and holds the sources.
class SimpleEngine {
 public:
  // How many vertices are at each distance from one source.
  using OnLevels = std::function<void(std::span<const std::uint64_t>)>;

  virtual ~SimpleEngine() = default;

  // Of each vertex.
  virtual LargeArray<std::uint64_t> triangles() = 0;
  virtual LargeArray<std::uint32_t> cores() = 0;
  // 0 outside the component.
  virtual LargeArray<std::uint32_t> distances_from(VertexId source, const VertexSet& component) = 0;
  // Calls `on_levels` once for each source, in any order, but on one thread at a time.
  virtual void search_from_each(std::span<const VertexId> sources, const VertexSet& component,
                                const OnLevels& on_levels) = 0;
  // Of the largest eigenvalue of the component's adjacency matrix, at any positive scale. Nothing if the
  // iteration does not converge.
  virtual std::optional<LargeArray<double>> eigenvector(const VertexSet& component) = 0;
  // Of each vertex, numbered from 0, after two iterations of the Leiden method for modularity. That is a search
  // by chance, so the engines find different ones. The graph has an edge.
  virtual LargeArray<VertexId> communities() = 0;
};

enum class EngineKind { openmp, igraph };

constexpr std::string_view name_of(EngineKind kind) { return kind == EngineKind::openmp ? "openmp" : "igraph"; }

// Our kernels, on the graph where it lies.
std::unique_ptr<Engine> make_openmp_engine(const Adjacency& graph, Reporter& reporter);
std::unique_ptr<SimpleEngine> make_simple_openmp_engine(const Adjacency& simple);
// These load the whole graph into igraph: the reference. Only one thread of a process may use igraph.
std::unique_ptr<Engine> make_igraph_engine(const Adjacency& graph);
std::unique_ptr<SimpleEngine> make_simple_igraph_engine(const Adjacency& simple);

}  // namespace lodgraph
