// Strong components by one depth-first search, in O(n + m) on one thread.
//
// This is Tarjan's method with a single number for each vertex (Pearce, "A space-efficient algorithm for
// finding strongly connected components"). It reads the edges where they lie, so unlike igraph it needs no
// memory for them: only 4 bytes a vertex, and 20 for each one of the set.
#include "measures/kernels/kernels.hpp"

namespace lodgraph {
namespace {

class DepthFirst {
 public:
  DepthFirst(const Adjacency& graph, VertexSet set)
      : graph_(graph),
        open_(std::move(set)),
        earliest_(graph.vertex_count),
        path_(open_.size(), Access::in_order),
        waiting_(path_.size(), Access::in_order) {}

  void search_all(const OnComponent& on_component) {
    for (std::uint64_t start = 0; start < graph_.vertex_count; ++start) {
      if (!open_.contains(start)) continue;
      enter(static_cast<VertexId>(start));
      while (depth_ != 0) {
        if (!descend(path_[depth_ - 1])) leave(path_[--depth_], on_component);
      }
    }
  }

 private:
  struct Visit {
    std::uint64_t next_edge;
    VertexId vertex;
    std::uint32_t time;
  };

  void enter(VertexId vertex) {
    MappedFile::count_jump();
    earliest_[vertex] = ++time_;
    path_[depth_++] = {graph_.offsets[vertex], vertex, time_};
  }

  // An edge that it descends by is looked at again on the way back.
  bool descend(Visit& visit) {
    for (const std::uint64_t end = graph_.offsets[visit.vertex + std::uint64_t{1}]; visit.next_edge < end;
         ++visit.next_edge) {
      const VertexId target = graph_.targets[visit.next_edge];
      if (!open_.contains(target)) continue;
      if (earliest_[target] == 0) {
        enter(target);
        return true;
      }
      earliest_[visit.vertex] = std::min(earliest_[visit.vertex], earliest_[target]);
    }
    return false;
  }

  // A vertex that leads to no earlier one is the first of its component, and all that have waited since belong
  // to it.
  void leave(const Visit& visit, const OnComponent& on_component) {
    MappedFile::count_jump();
    waiting_[waiting_count_++] = visit.vertex;
    if (earliest_[visit.vertex] != visit.time) return;
    const std::size_t end = waiting_count_;
    while (waiting_count_ != 0 && earliest_[waiting_[waiting_count_ - 1]] >= visit.time)
      open_.erase(waiting_[--waiting_count_]);
    on_component(std::span(waiting_).subspan(waiting_count_, end - waiting_count_));
  }

  Adjacency graph_;
  VertexSet open_;                      // not yet in a component
  LargeArray<std::uint32_t> earliest_;  // the time of the earliest open vertex that each is known to lead to
  LargeArray<Visit> path_;
  LargeArray<VertexId> waiting_;
  std::size_t depth_ = 0;
  std::size_t waiting_count_ = 0;
  std::uint32_t time_ = 0;
};

}  // namespace

void for_each_strong_component(const Adjacency& graph, VertexSet set, const OnComponent& on_component) {
  if (set.size() != 0) DepthFirst(graph, std::move(set)).search_all(on_component);
}

}  // namespace lodgraph
