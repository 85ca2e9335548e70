#include <algorithm>
#include <optional>

#include "measures/engine.hpp"
#include "measures/kernels/kernels.hpp"

namespace lodgraph {
namespace {

class OpenMpEngine : public Engine {
 public:
  OpenMpEngine(const Adjacency& graph, Reporter& reporter) : out_(graph), reporter_(reporter) {}

  DegreeSummary degrees(Direction direction) override {
    if (direction == Direction::both) {
      return summarise_degrees(out_.vertex_count, [graph = both()](std::uint64_t vertex) {
        return graph.out.degree(vertex) + graph.in.degree(vertex);
      });
    }
    const Adjacency side = direction == Direction::in ? both().in : out_;
    return summarise_degrees(side.vertex_count, [side](std::uint64_t vertex) { return side.degree(vertex); });
  }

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
  TwoWayGraph both() {
    if (!in_) in_ = reversed(out_);
    return {out_, in_->view()};
  }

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

}  // namespace

std::unique_ptr<Engine> make_openmp_engine(const Adjacency& graph, Reporter& reporter) {
  return std::make_unique<OpenMpEngine>(graph, reporter);
}

}  // namespace lodgraph
