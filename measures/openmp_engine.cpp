#include <algorithm>
#include <optional>

#include "measures/engine.hpp"
#include "measures/kernels/kernels.hpp"

namespace lodgraph {
namespace {

class OpenMpEngine : public Engine {
  TwoWayGraph both() {
    if (!in_) in_ = reversed(out_);
    return {out_, in_->view()};
  }

  // Calls `use` with a function from a vertex to its degree.
  auto with_degrees(Direction direction, auto use) {
    if (direction == Direction::both) {
      return use([graph = both()](std::uint64_t vertex) {
        return graph.out.degree(vertex) + graph.in.degree(vertex);
      });
    }
    return use([side = direction == Direction::in ? both().in : out_](std::uint64_t vertex) {
      return side.degree(vertex);
    });
  }

 public:
  OpenMpEngine(const Adjacency& graph, Reporter& reporter) : out_(graph), reporter_(reporter) {}

  DegreeSummary degrees(Direction direction) override {
    return with_degrees(direction,
                        [&](auto degree_of) { return summarise_degrees(out_.vertex_count, degree_of); });
  }
  LargeArray<std::uint64_t> degree_of_each(Direction direction) override {
    return with_degrees(direction, [&](auto degree_of) { return tabulate(out_.vertex_count, degree_of); });
  }

  LargeArray<VertexId> components(Connection connection) override {
    return connection == Connection::weak ? find_weak_components(out_)
                                          : find_strong_components(both(), inner());
  }

  OwnedAdjacency simple_graph() override { return simplified(out_, both().in); }
  PairCounts pairs() override { return count_pairs(both()); }
  LargeArray<double> pagerank() override { return rank_vertices(both(), inner(), reporter_); }
  VertexSet largest_strong_component() override { return find_largest_strong_component(both(), inner()); }

  Farthest farthest_from(VertexId source, const VertexSet& within) override {
    return breadth_first(both(), source, within).farthest;
  }

  std::uint64_t degree_within(VertexId vertex, const VertexSet& within) override {
    const auto is_within = [&](VertexId other) { return within.contains(other); };
    return std::ranges::count_if(out_.neighbours(vertex), is_within) +
           std::ranges::count_if(both().in.neighbours(vertex), is_within);
  }

 private:
  const VertexSet& inner() {
    if (!inner_) {
      inner_ = VertexSet::where(out_.vertex_count, [graph = both()](std::uint64_t vertex) {
        return std::min(graph.out.degree(vertex), graph.in.degree(vertex)) != 0;
      });
    }
    return *inner_;
  }

  Adjacency out_;
  Reporter& reporter_;
  std::optional<OwnedAdjacency> in_;
  std::optional<VertexSet> inner_;
};

class SimpleOpenMpEngine : public SimpleEngine {
 public:
  explicit SimpleOpenMpEngine(const Adjacency& simple) : simple_(simple) {}

  LargeArray<std::uint64_t> triangles() override { return count_triangles(simple_); }
  LargeArray<std::uint32_t> cores() override { return find_cores(simple_); }
  LargeArray<VertexId> communities() override { return find_communities(simple_); }

  LargeArray<std::uint32_t> distances_from(VertexId source, const VertexSet& component) override {
    LargeArray<std::uint32_t> distances(simple_.vertex_count);
    std::uint32_t distance = 0;
    breadth_first({simple_, simple_}, source, component, [&](std::span<const VertexId> level) {
      parallel_ranges(level.size(), [&distances, level, at = ++distance](std::size_t begin, std::size_t end) {
        for (const VertexId vertex : level.subspan(begin, end - begin)) distances[vertex] = at;
      });
    });
    return distances;
  }

  void search_from_each(std::span<const VertexId> sources, const VertexSet& component,
                        const OnLevels& on_levels) override {
    search_from_many(simple_, sources, component, on_levels);
  }

  std::optional<LargeArray<double>> eigenvector(const VertexSet& component) override {
    return find_eigenvector(simple_, component);
  }

 private:
  Adjacency simple_;
};

}  // namespace

std::unique_ptr<Engine> make_openmp_engine(const Adjacency& graph, Reporter& reporter) {
  return std::make_unique<OpenMpEngine>(graph, reporter);
}

std::unique_ptr<SimpleEngine> make_simple_openmp_engine(const Adjacency& simple) {
  return std::make_unique<SimpleOpenMpEngine>(simple);
}

}  // namespace lodgraph
