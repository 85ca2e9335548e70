// The only file that includes igraph.
#include <igraph.h>

#include <algorithm>

#include "measures/engine.hpp"
#include "runtime/error.hpp"

namespace lodgraph {
namespace {

void check(igraph_error_t code) {
  if (code == IGRAPH_ENOMEM) throw std::bad_alloc();
  if (code != IGRAPH_SUCCESS) fail("igraph failed: {}", igraph_strerror(code));
}

// Owns an igraph object that `initialise` sets up in place.
template <class T, auto Destroy>
class Owned {
 public:
  Owned(auto initialise, auto... arguments) { check(initialise(&object_, arguments...)); }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { Destroy(&object_); }

  T* get() { return &object_; }
  auto elements() { return std::span(object_.stor_begin, object_.end); }

 private:
  T object_{};
};

using IgraphGraph = Owned<igraph_t, igraph_destroy>;

struct Integers : Owned<igraph_vector_int_t, igraph_vector_int_destroy> {
  explicit Integers(std::uint64_t size = 0)
      : Owned(igraph_vector_int_init, static_cast<igraph_integer_t>(size)) {}
};

struct Reals : Owned<igraph_vector_t, igraph_vector_destroy> {
  Reals() : Owned(igraph_vector_init, 0) {}
};

igraph_error_t load(igraph_t* loaded, const Adjacency* graph) {
  // By default an error aborts the process, and a warning is printed.
  igraph_set_error_handler(igraph_error_handler_ignore);
  igraph_set_warning_handler(igraph_warning_handler_ignore);
  Integers ends(2 * graph->edge_count);
  igraph_integer_t* out = ends.elements().data();
  for (std::uint64_t source = 0; source < graph->vertex_count; ++source) {
    for (const VertexId target : graph->neighbours(source)) {
      *out++ = static_cast<igraph_integer_t>(source);
      *out++ = target;
    }
  }
  return igraph_create(loaded, ends.get(), static_cast<igraph_integer_t>(graph->vertex_count), true);
}

class IgraphEngine : public Engine {
 public:
  explicit IgraphEngine(const Adjacency& graph) : vertex_count_(graph.vertex_count), graph_(load, &graph) {}

  DegreeSummary degrees(Direction direction) override {
    const igraph_neimode_t mode = direction == Direction::in    ? IGRAPH_IN
                                  : direction == Direction::out ? IGRAPH_OUT
                                                                : IGRAPH_ALL;
    Integers degrees;
    check(igraph_degree(graph_.get(), degrees.get(), igraph_vss_all(), mode, true));
    return summarise_degrees(vertex_count_,
                             [all = degrees.elements()](std::uint64_t vertex) { return all[vertex]; });
  }

  PairCounts pairs() override {
    IgraphGraph distinct(igraph_copy, graph_.get());
    check(igraph_simplify(distinct.get(), true, false, nullptr));
    igraph_integer_t max_degree = 0;
    check(igraph_maxdegree(distinct.get(), &max_degree, igraph_vss_all(), IGRAPH_ALL, true));
    PairCounts counts{static_cast<std::uint64_t>(igraph_ecount(distinct.get())),
                      static_cast<std::uint64_t>(max_degree)};
    // igraph_reciprocity pairs parallel edges off one by one, which is not the study's definition.
    for (igraph_integer_t edge = 0; edge < igraph_ecount(graph_.get()); ++edge) {
      igraph_integer_t reverse = -1;
      check(igraph_get_eid(distinct.get(), &reverse, IGRAPH_TO(graph_.get(), edge),
                           IGRAPH_FROM(graph_.get(), edge), true, false));
      counts.reciprocated += reverse >= 0 ? 1 : 0;
    }
    return counts;
  }

  LargeArray<double> pagerank() override {
    Reals ranks;
    check(igraph_pagerank(graph_.get(), IGRAPH_PAGERANK_ALGO_PRPACK, ranks.get(), nullptr, igraph_vss_all(),
                          true, pagerank_damping, nullptr, nullptr));
    LargeArray<double> result(vertex_count_);
    std::ranges::copy(ranks.elements(), result.begin());
    return result;
  }

  VertexSet largest_strong_component() override {
    Integers membership;
    Integers sizes;
    check(igraph_connected_components(graph_.get(), membership.get(), sizes.get(), nullptr, IGRAPH_STRONG));
    const auto component_of = membership.elements();
    const igraph_integer_t largest =
        *std::ranges::max_element(component_of, {}, [&](auto id) { return sizes.elements()[id]; });
    return VertexSet::where(vertex_count_,
                            [=](std::uint64_t vertex) { return component_of[vertex] == largest; });
  }

  Farthest farthest_from(VertexId source, const VertexSet& within) override {
    const LargeArray<VertexId> members = within.members();
    Integers allowed(members.size());
    std::ranges::copy(members, allowed.elements().begin());
    Integers distances;
    check(igraph_bfs(graph_.get(), source, nullptr, IGRAPH_OUT, false, allowed.get(), nullptr, nullptr, nullptr,
                     nullptr, nullptr, distances.get(), nullptr, nullptr));
    const igraph_integer_t greatest = std::ranges::max(distances.elements());
    Farthest farthest{static_cast<std::uint64_t>(greatest), {}};
    for (const VertexId vertex : members) {
      if (distances.elements()[vertex] == greatest) farthest.vertices.push_back(vertex);
    }
    return farthest;
  }

  std::uint64_t degree_within(VertexId vertex, const VertexSet& within) override {
    Integers neighbours;
    check(igraph_neighbors(graph_.get(), neighbours.get(), vertex, IGRAPH_ALL));
    return std::ranges::count_if(neighbours.elements(),
                                 [&](igraph_integer_t other) { return within.contains(other); });
  }

 private:
  std::uint64_t vertex_count_;
  IgraphGraph graph_;
};

}  // namespace

std::unique_ptr<Engine> make_igraph_engine(const Adjacency& graph) {
  return std::make_unique<IgraphEngine>(graph);
}

}  // namespace lodgraph
