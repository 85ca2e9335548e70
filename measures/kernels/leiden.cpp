// Communities of high modularity in a simple graph, by the Leiden method (Traag, Waltman and van Eck, "From
// Louvain to Leiden: guaranteeing well-connected communities"). Each is connected.
//
// Nodes move to the neighbouring community that gains most. Each community is then built up again from single
// nodes, in *parts* that only grow along links, and the parts are the nodes of the next level.
//
// Nodes take their turns in batches. All of a batch choose at once, from what the batches before have left, and
// then move. So the result does not depend on the threads, and as a batch is a thin scatter over the graph, few
// choose on news that is out of date (Gottesbüren and Hamann, "Deterministic parallel hypergraph
// partitioning"). A level costs O(links) for each of a bounded number of passes.
#include <atomic>

#include "measures/kernels/kernels.hpp"
#include "measures/kernels/weighted_graph.hpp"

namespace lodgraph {
namespace {

constexpr unsigned leiden_iterations = 2;
constexpr unsigned most_moving_passes = 10;  // further ones gain less than 0.001

struct Move {
  VertexId node;
  VertexId group;
};

// Some nodes in each group. A group's number is below that of the nodes.
class Grouping {
 public:
  Grouping(const WeightedGraph& graph, LargeArray<VertexId> group_of)
      : graph_(graph), group_of_(std::move(group_of)), volumes_(graph.nodes.size()) {
    parallel_ranges(group_of_.size(), [&](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t node = begin; node < end; ++node) add(group_of_[node], graph.nodes[node].volume);
    });
  }

  VertexId operator[](std::uint64_t node) const { return group_of_[node]; }
  [[nodiscard]] std::uint64_t volume_of(VertexId group) const { return volumes_[group]; }
  LargeArray<VertexId> release() && { return std::move(group_of_); }

  // What the nodes after the first will need to choose.
  void prefetch_around(std::span<const VertexId> coming) const {
    graph_.prefetch_ahead(coming, group_of_.data());
    if (coming.size() < 2) return;
    prefetch(&volumes_[group_of_[coming[1]]]);
    for (const auto [other, weight] : graph_.links_of(coming[1])) prefetch(&volumes_[group_of_[other]]);
  }

  // On any thread.
  void apply(Move move) {
    const std::uint64_t volume = graph_.nodes[move.node].volume;
    add(std::exchange(group_of_[move.node], move.group), -volume);
    add(move.group, volume);
  }

 private:
  void add(VertexId group, std::uint64_t volume) {
    std::atomic_ref(volumes_[group]).fetch_add(volume, std::memory_order_relaxed);
  }

  const WeightedGraph& graph_;
  LargeArray<VertexId> group_of_;
  LargeArray<std::uint64_t> volumes_;
};

std::vector<Move> moves_among(std::span<const VertexId> nodes, const Grouping& groups, auto choose) {
  std::vector<Move> moves;
  for (; !nodes.empty(); nodes = nodes.subspan(1)) {
    groups.prefetch_around(nodes);
    if (const VertexId group = choose(nodes.front()); group != groups[nodes.front()])
      moves.push_back({nodes.front(), group});
  }
  return moves;
}

class LeidenLevel {
 public:
  LeidenLevel(const WeightedGraph& graph, std::uint64_t whole_volume, std::uint64_t seed)
      : graph_(graph), per_volume_(1 / static_cast<double>(whole_volume)), seed_(seed) {}

  // A node has another turn when it has moved, or a neighbour has moved to another community than its own.
  void move_nodes(Grouping& communities) {
    VertexSet due = linked_nodes();
    for (unsigned pass = 0; pass < most_moving_passes && due.size() != 0; ++pass) {
      const LargeArray<VertexId> nodes = std::exchange(due, VertexSet(size())).members();
      const auto choose = [&](VertexId node) {
        const VertexId best = best_group(node, communities, [](VertexId /*community*/) { return true; });
        if (best == communities[node]) return best;
        due.insert_atomically(node);
        for (const auto [other, weight] : graph_.links_of(node)) {
          if (communities[other] != best) due.insert_atomically(other);
        }
        return best;
      };
      in_batches(nodes, communities, choose, [&](Move move) { communities.apply(move); });
    }
  }

  // A part has the number of its first node. Only a node that is alone may join one, and not while that first
  // node is leaving, which keeps every part connected.
  LargeArray<VertexId> refine(const Grouping& communities) {
    Grouping parts(graph_, every_vertex(size()));
    LargeArray<VertexId> wishes = every_vertex(size());  // of the present batch
    const auto choose = [&](VertexId node) {
      const auto is_within = [&, own = communities[node]](VertexId part) { return communities[part] == own; };
      const bool is_alone = parts.volume_of(node) == graph_.nodes[node].volume;
      return wishes[node] = is_alone ? best_group(node, parts, is_within) : node;
    };
    const auto join = [&](Move move) {
      const VertexId answer = wishes[move.group];
      if (answer == move.group || (answer == move.node && move.group < move.node)) parts.apply(move);
    };
    in_batches(linked_nodes().members(), parts, choose, join,
               [&](Move move) { wishes[move.node] = move.node; });
    return std::move(parts).release();
  }

 private:
  [[nodiscard]] std::uint64_t size() const { return graph_.nodes.size(); }

  [[nodiscard]] VertexSet linked_nodes() const {
    return VertexSet::where(size(), [&](std::uint64_t node) { return !graph_.links_of(node).empty(); });
  }

  // Of its own and the allowed ones of its neighbours, where the node has most links beyond those of chance.
  VertexId best_group(VertexId node, const Grouping& groups, auto is_allowed) {
    LinkSums& table = tables_.local();
    table.restart(graph_.links_of(node).size() + 1);
    table.add(groups[node], 0);
    for (const auto [other, weight] : graph_.links_of(node)) table.add(groups[other], weight);

    const std::uint64_t volume = graph_.nodes[node].volume;
    const auto surplus = [share = static_cast<double>(volume) * per_volume_](std::uint64_t weight,
                                                                             std::uint64_t around) {
      return static_cast<double>(weight) - share * static_cast<double>(around);
    };
    VertexId best = groups[node];
    double most = surplus(table.sums().front().weight, groups.volume_of(best) - volume);
    for (const auto [group, weight] : table.sums().subspan(1)) {
      const double own = surplus(weight, groups.volume_of(group));
      if (own <= most || !is_allowed(group)) continue;
      most = own;
      best = group;
    }
    return best;
  }

  // A batch has one node of each stretch of a window of the list, and the window stays in the cache from batch
  // to batch. `choose` gives each node a group. For those that it would change, the steps are taken, each on
  // all threads before the next.
  void in_batches(std::span<const VertexId> nodes, const Grouping& groups, auto choose, auto... steps) {
    const std::size_t window_size = std::max<std::size_t>(1U << 17U, size() / 64);
    const std::size_t stretch = std::bit_floor(std::clamp<std::size_t>((1U << 20U) / size(), 16, 256));
    for (std::span<const VertexId> window; !nodes.empty(); nodes = nodes.subspan(window.size())) {
      window = nodes.first(std::min(window_size, nodes.size()));
      ++seed_;
      for (std::size_t turn = 0; turn < stretch; ++turn) {
        const auto moves_of_stretches = [&](std::size_t begin, std::size_t end) {
          std::vector<VertexId> batch;
          batch.reserve(end - begin);
          for (; begin < end; ++begin) {
            const std::size_t place = begin * stretch + ((mixed(begin, seed_) + turn) & (stretch - 1));
            if (place < window.size()) batch.push_back(window[place]);
          }
          return moves_among(batch, groups, choose);
        };
        const auto moves =
            map_ranges((window.size() + stretch - 1) / stretch, moves_of_stretches, graph_.grain_for(size()));
        (parallel_tasks(moves.size(), [&](std::size_t task) { std::ranges::for_each(moves[task], steps); }),
         ...);
      }
    }
  }

  const WeightedGraph& graph_;
  double per_volume_;
  std::uint64_t seed_;
  PerThread<LinkSums> tables_;
};

// The same groups, numbered from 0 in the same order.
LargeArray<VertexId> without_gaps(const LargeArray<VertexId>& group_of) {
  VertexSet used(group_of.size());
  parallel_ranges(group_of.size(), [&](std::uint64_t begin, std::uint64_t end) {
    for (std::uint64_t node = begin; node < end; ++node) used.insert_atomically(group_of[node]);
  });
  return gathered(places_in(used.members(), group_of.size()), group_of);
}

// One iteration, from these communities. The new ones are the nodes of the level at which no two join.
LargeArray<VertexId> improved(const WeightedGraph& finest, LargeArray<VertexId> start, std::uint64_t seed) {
  LargeArray<VertexId> node_of_vertex = every_vertex(finest.nodes.size());
  WeightedGraph coarse;
  for (const WeightedGraph* graph = &finest;; graph = &coarse) {
    LeidenLevel level(*graph, finest.link_count, seed = mixed(seed, 1));
    Grouping communities(*graph, std::move(start));
    level.move_nodes(communities);
    LargeArray<VertexId> part_of = level.refine(communities);
    const LargeArray<VertexId> firsts =
        VertexSet::where(part_of.size(), [&](std::uint64_t node) { return part_of[node] == node; }).members();
    if (firsts.size() == part_of.size()) return node_of_vertex;

    part_of = gathered(places_in(firsts, part_of.size()), part_of);
    start = gathered(without_gaps(std::move(communities).release()), firsts);
    node_of_vertex = gathered(part_of, node_of_vertex);
    coarse = contracted(*graph, part_of, firsts.size());
  }
}

}  // namespace

LargeArray<VertexId> find_communities(const Adjacency& simple) {
  const WeightedGraph graph = with_unit_weights(simple);
  LargeArray<VertexId> community_of = every_vertex(simple.vertex_count);
  for (unsigned iteration = 0; iteration < leiden_iterations; ++iteration)
    community_of = improved(graph, std::move(community_of), iteration);
  return community_of;
}

}  // namespace lodgraph
