// The only file that calls igraph: the reference engine, and what both engines leave to igraph.
#include <algorithm>
#include <cmath>

#include "measures/components.hpp"
#include "measures/engine.hpp"
#include "measures/igraph_library.hpp"
#include "measures/powerlaw.hpp"
#include "runtime/error.hpp"

namespace lodgraph {
namespace {

void check(igraph_error_t code) {
  if (code == IGRAPH_ENOMEM) throw std::bad_alloc();
  if (code != IGRAPH_SUCCESS) fail("igraph failed: {}", igraph().strerror(code));
}

// Owns an igraph object that `initialise` sets up in place.
template <class T, auto Destroy>
class Owned {
 public:
  Owned(auto initialise, auto... arguments) { check(initialise(&object_, arguments...)); }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { destroy_(&object_); }

  T* get() { return &object_; }
  auto elements() { return std::span(object_.stor_begin, object_.end); }

 private:
  void (*destroy_)(T*) = igraph().*Destroy;
  T object_{};
};

using IgraphGraph = Owned<igraph_t, &IgraphLibrary::destroy>;

struct Integers : Owned<igraph_vector_int_t, &IgraphLibrary::vector_int_destroy> {
  explicit Integers(std::uint64_t size = 0)
      : Owned(igraph().vector_int_init, static_cast<igraph_integer_t>(size)) {}
};

struct Reals : Owned<igraph_vector_t, &IgraphLibrary::vector_destroy> {
  explicit Reals(std::uint64_t size = 0) : Owned(igraph().vector_init, static_cast<igraph_integer_t>(size)) {}
};

template <class T>
LargeArray<T> copy_of(auto& vector) {
  return tabulate(vector.elements().size(),
                  [all = vector.elements()](std::size_t i) { return static_cast<T>(all[i]); });
}

// By default an error aborts the process, a warning is printed, and chance is seeded from the clock.
void tame_igraph() {
  igraph().set_error_handler(igraph().error_handler_ignore);
  igraph().set_warning_handler(igraph().warning_handler_ignore);
  check(igraph().rng_seed(igraph().rng_default(), 1));
}

// An undirected graph lists each edge at both ends.
igraph_error_t load(igraph_t* loaded, const Adjacency* graph, bool is_directed) {
  tame_igraph();
  Integers ends((is_directed ? 2 : 1) * graph->edge_count);
  igraph_integer_t* out = ends.elements().data();
  for (std::uint64_t source = 0; source < graph->vertex_count; ++source) {
    for (const VertexId target : graph->neighbours(source)) {
      if (!is_directed && target > source) break;
      *out++ = static_cast<igraph_integer_t>(source);
      *out++ = target;
    }
  }
  return igraph().create(loaded, ends.get(), static_cast<igraph_integer_t>(graph->vertex_count), is_directed);
}

class IgraphEngine : public Engine {
 public:
  explicit IgraphEngine(const Adjacency& graph)
      : vertex_count_(graph.vertex_count), graph_(load, &graph, true) {}

  DegreeSummary degrees(Direction direction) override {
    const LargeArray<std::uint64_t> all = degree_of_each(direction);
    return summarise_degrees(vertex_count_, [&](std::uint64_t vertex) { return all[vertex]; });
  }

  LargeArray<std::uint64_t> degree_of_each(Direction direction) override {
    const igraph_neimode_t mode = direction == Direction::in    ? IGRAPH_IN
                                  : direction == Direction::out ? IGRAPH_OUT
                                                                : IGRAPH_ALL;
    Integers degrees;
    check(igraph().degree(graph_.get(), degrees.get(), igraph().vss_all(), mode, true));
    return copy_of<std::uint64_t>(degrees);
  }

  PairCounts pairs() override {
    IgraphGraph distinct(igraph().copy, graph_.get());
    check(igraph().simplify(distinct.get(), true, false, nullptr));
    const auto max_degree = [&](igraph_neimode_t mode) {
      igraph_integer_t degree = 0;
      check(igraph().maxdegree(distinct.get(), &degree, igraph().vss_all(), mode, true));
      return static_cast<std::uint64_t>(degree);
    };
    PairCounts counts{static_cast<std::uint64_t>(igraph().ecount(distinct.get())), max_degree(IGRAPH_ALL),
                      max_degree(IGRAPH_OUT), max_degree(IGRAPH_IN)};
    // igraph_reciprocity pairs parallel edges off one by one, which is not the study's definition.
    for (igraph_integer_t edge = 0; edge < igraph().ecount(graph_.get()); ++edge) {
      igraph_integer_t reverse = -1;
      check(igraph().get_eid(distinct.get(), &reverse, IGRAPH_TO(graph_.get(), edge),
                             IGRAPH_FROM(graph_.get(), edge), true, false));
      counts.reciprocated += reverse >= 0 ? 1 : 0;
    }
    return counts;
  }

  LargeArray<double> pagerank() override {
    Reals ranks;
    check(igraph().pagerank(graph_.get(), IGRAPH_PAGERANK_ALGO_PRPACK, ranks.get(), nullptr, igraph().vss_all(),
                            true, pagerank_damping, nullptr, nullptr));
    return copy_of<double>(ranks);
  }

  LargeArray<VertexId> components(Connection connection) override {
    Integers membership;
    igraph_integer_t count = 0;
    check(igraph().connected_components(graph_.get(), membership.get(), nullptr, &count,
                                        connection == Connection::weak ? IGRAPH_WEAK : IGRAPH_STRONG));
    const auto component_of = membership.elements();
    LargeArray<VertexId> lowest(count);
    for (std::uint64_t vertex = vertex_count_; vertex-- > 0;)
      lowest[component_of[vertex]] = static_cast<VertexId>(vertex);
    return tabulate(vertex_count_, [&](std::uint64_t vertex) { return lowest[component_of[vertex]]; });
  }

  VertexSet largest_strong_component() override {
    return summarise_components(components(Connection::strong)).largest;
  }

  Farthest farthest_from(VertexId source, const VertexSet& within) override {
    const LargeArray<VertexId> members = within.members();
    Integers allowed(members.size());
    std::ranges::copy(members, allowed.elements().begin());
    Integers distances;
    check(igraph().bfs(graph_.get(), source, nullptr, IGRAPH_OUT, false, allowed.get(), nullptr, nullptr,
                       nullptr, nullptr, nullptr, distances.get(), nullptr, nullptr));
    const igraph_integer_t greatest = std::ranges::max(distances.elements());
    Farthest farthest{static_cast<std::uint64_t>(greatest), {}};
    for (const VertexId vertex : members) {
      if (distances.elements()[vertex] == greatest) farthest.vertices.push_back(vertex);
    }
    return farthest;
  }

  std::uint64_t degree_within(VertexId vertex, const VertexSet& within) override {
    Integers neighbours;
    check(igraph().neighbors(graph_.get(), neighbours.get(), vertex, IGRAPH_ALL));
    return std::ranges::count_if(neighbours.elements(),
                                 [&](igraph_integer_t other) { return within.contains(other); });
  }

  OwnedAdjacency simple_graph() override {
    Owned<igraph_adjlist_t, &IgraphLibrary::adjlist_destroy> lists([&](igraph_adjlist_t* out) {
      return igraph().adjlist_init(graph_.get(), out, IGRAPH_ALL, IGRAPH_NO_LOOPS, IGRAPH_NO_MULTIPLE);
    });
    return collect_adjacency(vertex_count_, [all = lists.get()->adjs](std::uint64_t vertex, auto add) {
      for (const igraph_integer_t other : std::span(all[vertex].stor_begin, all[vertex].end))
        add(static_cast<VertexId>(other));
    });
  }

 private:
  std::uint64_t vertex_count_;
  IgraphGraph graph_;
};

class SimpleIgraphEngine : public SimpleEngine {
 public:
  explicit SimpleIgraphEngine(const Adjacency& simple) : simple_(simple), graph_(load, &simple, false) {}

  LargeArray<std::uint64_t> triangles() override {
    Reals counts;
    check(igraph().adjacent_triangles(graph_.get(), counts.get(), igraph().vss_all()));
    return copy_of<std::uint64_t>(counts);
  }

  LargeArray<std::uint32_t> cores() override {
    Integers cores;
    check(igraph().coreness(graph_.get(), cores.get(), IGRAPH_ALL));
    return copy_of<std::uint32_t>(cores);
  }

  LargeArray<std::uint32_t> distances_from(VertexId source, const VertexSet& /*component*/) override {
    Integers order;
    LargeArray<std::uint32_t> distances(simple_.vertex_count);
    const std::vector<std::uint64_t> levels = search(source, order.get());
    auto vertex = order.elements().begin();
    for (std::uint32_t distance = 0; distance < levels.size(); ++distance) {
      for (std::uint64_t i = 0; i < levels[distance]; ++i) distances[*vertex++] = distance;
    }
    return distances;
  }

  void search_from_each(std::span<const VertexId> sources, const VertexSet& /*component*/,
                        const OnLevels& on_levels) override {
    for (const VertexId source : sources) on_levels(search(source, nullptr));
  }

  std::optional<LargeArray<double>> eigenvector(const VertexSet& component) override {
    const Subgraph part = induced_subgraph(simple_, component);
    IgraphGraph connected(load, &part.adjacency.view(), false);
    igraph_arpack_options_t options;
    igraph().arpack_options_init(&options);
    options.mxiter = 300;
    Reals entries;
    const igraph_error_t code = igraph().eigenvector_centrality(connected.get(), entries.get(), nullptr, false,
                                                                true, nullptr, &options);
    if (code == IGRAPH_ARPACK_MAXIT) return std::nullopt;
    check(code);
    LargeArray<double> whole(simple_.vertex_count);
    for (std::size_t id = 0; id < part.vertices.size(); ++id) whole[part.vertices[id]] = entries.elements()[id];
    return whole;
  }

  LargeArray<VertexId> communities() override {
    constexpr double randomness = 0.01;
    constexpr igraph_integer_t iterations = 2;
    // With the degrees as weights and a resolution of 1 / 2m, the quality is the modularity.
    Reals degrees(simple_.vertex_count);
    for (std::uint64_t vertex = 0; vertex < simple_.vertex_count; ++vertex)
      degrees.elements()[vertex] = static_cast<double>(simple_.degree(vertex));
    Integers membership;
    igraph_integer_t count = 0;
    check(igraph().community_leiden(graph_.get(), nullptr, degrees.get(),
                                    1 / static_cast<double>(simple_.edge_count), randomness, false, iterations,
                                    membership.get(), &count, nullptr));
    return copy_of<VertexId>(membership);
  }

 private:
  // Returns the sizes of the levels.
  std::vector<std::uint64_t> search(VertexId source, igraph_vector_int_t* order) {
    Integers starts;
    check(igraph().bfs_simple(graph_.get(), source, IGRAPH_ALL, order, starts.get(), nullptr));
    std::vector<std::uint64_t> levels;
    for (std::size_t i = 1; i < starts.elements().size(); ++i)
      levels.push_back(starts.elements()[i] - starts.elements()[i - 1]);
    return levels;
  }

  Adjacency simple_;
  IgraphGraph graph_;
};

}  // namespace

std::unique_ptr<Engine> make_igraph_engine(const Adjacency& graph) {
  return std::make_unique<IgraphEngine>(graph);
}

std::unique_ptr<SimpleEngine> make_simple_igraph_engine(const Adjacency& simple) {
  return std::make_unique<SimpleIgraphEngine>(simple);
}

std::optional<PowerLaw> fit_discrete_power_law(std::span<const DegreeCount> histogram) {
  if (histogram.front().degree == 0) histogram = histogram.subspan(1);
  if (histogram.size() < 2) return std::nullopt;  // where igraph reports success with nonsense
  tame_igraph();
  std::uint64_t count = 0;
  for (const DegreeCount& entry : histogram) count += entry.vertices;
  Reals degrees(count);
  double* out = degrees.elements().data();
  for (const auto [degree, vertices] : histogram) out = std::fill_n(out, vertices, static_cast<double>(degree));
  igraph_plfit_result_t fit{};
  const igraph_error_t code = igraph().power_law_fit(degrees.get(), &fit, -1, false);
  if (code == IGRAPH_ENOMEM) check(code);
  if (code != IGRAPH_SUCCESS || !std::isfinite(fit.alpha))
    return std::nullopt;  // its optimiser found no maximum
  return PowerLaw{fit.alpha, static_cast<std::uint64_t>(fit.xmin)};
}

}  // namespace lodgraph
