// PageRank, each value within about 1e-6 relative of the fixed point.
//
// What sinks spread evenly only scales the result, so it is enough to solve y = 1 + d P y and to normalise (Del
// Corso, Gullì and Romani, "Fast PageRank computation via a sparse linear system"). That is the sum 1 + dP1 +
// (dP)²1 + ..., of the rank that arrives by paths of each length. From the third term on only inner vertices
// pass anything on, so the iteration runs on their subgraph, and one last pass over all edges gives the sinks
// their share.
//
// Where the graph mixes well, each term soon is the one before times the same ratio at every vertex. The rest
// is then a geometric series, which is summed at once (Lyusternik's acceleration).
//
// Each term is kept as a float, which halves the memory that the iteration reads at random, and is summed into
// a double. No vertex sees a value of the same round, so vertices that are alike keep equal ranks.
#include <cmath>
#include <numeric>

#include "measures/kernels/edge_loops.hpp"
#include "measures/kernels/kernels.hpp"

namespace lodgraph {
namespace {

// The iteration ends when no vertex misses its equation by more than this share of its rank. The rank itself is
// then off by about 1 / (1 - d) times as much.
constexpr float negligible_share = 1e-7F;

// What a vertex passes along each of its edges, for each unit of rank.
double share_per_edge(const Adjacency& out, std::uint64_t vertex) {
  return pagerank_damping /
         static_cast<double>(std::max<std::int64_t>(1, static_cast<std::int64_t>(out.degree(vertex))));
}

// The first term: a rank of 1.
LargeArray<float> unit_shares(const Adjacency& out) {
  return tabulate(out.vertex_count,
                  [out](std::uint64_t vertex) { return static_cast<float>(share_per_edge(out, vertex)); });
}

// The sums of the first two terms.
LargeArray<double> first_totals(const TwoWayGraph& graph, const VertexSet& inner,
                                std::span<const VertexId> members) {
  const LargeArray<float> shares = unit_shares(graph.out);
  LargeArray<double> totals(members.size());
  parallel_vertices(graph.in, [&](std::uint64_t begin, std::uint64_t end) {
    double* total = totals.data() + (std::ranges::lower_bound(members, begin) - members.begin());
    for_each_inflow(graph.in, shares.data(), begin, end, [&](std::uint64_t vertex, double inflow) {
      if (inner.contains(vertex)) *total++ = 1 + inflow;
    });
  });
  return totals;
}

// Of one round's terms.
struct TermSums {
  double passed_on = 0;         // what the vertices send along one edge each
  std::uint64_t large = 0;      // those that are not negligible
  std::uint64_t irregular = 0;  // those that would not be if the rest were taken for a geometric series

  void operator+=(const TermSums& other) {
    passed_on += other.passed_on;
    large += other.large;
    irregular += other.irregular;
  }
};

class Series {
 public:
  Series(const Adjacency& out, const Subgraph& inner, LargeArray<double> first_totals)
      : in_(inner.adjacency.view()),
        totals_(std::move(first_totals)),
        per_edge_(tabulate(
            in_.vertex_count,
            [&](std::uint64_t id) { return static_cast<float>(share_per_edge(out, inner.vertices[id])); })),
        sent_(
            tabulate(in_.vertex_count,
                     [&](std::uint64_t id) { return static_cast<float>((totals_[id] - 1) * per_edge_[id]); })),
        sent_before_(in_.vertex_count) {}

  // Adds the next term, and compares it with `ratio` times the last.
  TermSums add_term(float ratio) {
    std::swap(sent_, sent_before_);
    return sum_vertices(
        in_, [&, tolerance = negligible_share * (1 - ratio)](std::uint64_t begin, std::uint64_t end) {
          float* const sent = sent_.data();
          for_each_inflow(in_, sent_before_.data(), begin, end,
                          [sent](std::uint64_t id, double term) { sent[id] = static_cast<float>(term); });
          // Loops of their own, which the compiler can vectorise.
          std::uint32_t large = 0;
          std::uint32_t irregular = 0;
          for (std::uint64_t id = begin; id < end; ++id) {
            totals_[id] += sent[id];
            sent[id] *= per_edge_[id];
            const float all_sent = static_cast<float>(totals_[id]) * per_edge_[id];
            large += sent[id] > negligible_share * all_sent ? 1 : 0;
            irregular += std::abs(sent[id] - ratio * sent_before_[id]) > tolerance * all_sent ? 1 : 0;
          }
          return TermSums{std::reduce(sent + begin, sent + end, 0.0), large, irregular};
        });
  }

  // What each vertex passes along an edge, if all further terms shrink by this ratio.
  LargeArray<float> shares(double ratio) && {
    parallel_ranges(sent_.size(), [&, rest = ratio / (1 - ratio)](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t id = begin; id < end; ++id)
        sent_[id] = static_cast<float>(totals_[id] * per_edge_[id] + rest * sent_[id]);
    });
    return std::move(sent_);
  }

 private:
  Adjacency in_;
  LargeArray<double> totals_;
  LargeArray<float> per_edge_;
  LargeArray<float> sent_;  // the last term, times `per_edge_`
  LargeArray<float> sent_before_;
};

// Adds all further terms, and returns what each inner vertex then passes along an edge.
LargeArray<float> iterate(Series series, std::uint64_t edge_count, Reporter& reporter) {
  float ratio = 0;
  double passed_on = HUGE_VAL;
  for (std::uint64_t round = 1;; ++round) {
    const TermSums sums = series.add_term(ratio);
    if (sums.irregular == 0) return std::move(series).shares(ratio);
    if (sums.large == 0) return std::move(series).shares(0);
    ratio = static_cast<float>(
        std::min(pagerank_damping, sums.passed_on / std::exchange(passed_on, sums.passed_on)));
    // Terms shrink by at least d a round, so the time left is an upper bound.
    const double fraction =
        static_cast<double>(round) * std::log(pagerank_damping) / std::log(negligible_share);
    reporter.progress({"pagerank", round * edge_count, "edges", std::min(fraction, 0.99)});
  }
}

// The unit shares are made twice, so that the iteration has their memory.
LargeArray<float> final_shares(const TwoWayGraph& graph, const VertexSet& inner_set, Reporter& reporter) {
  if (inner_set.lowest() == graph.out.vertex_count) return unit_shares(graph.out);
  const Subgraph inner = induced_subgraph(graph.in, inner_set);
  const LargeArray<float> of_inner = iterate({graph.out, inner, first_totals(graph, inner_set, inner.vertices)},
                                             inner.adjacency.view().edge_count, reporter);
  LargeArray<float> shares = unit_shares(graph.out);
  parallel_ranges(of_inner.size(), [&](std::uint64_t begin, std::uint64_t end) {
    for (std::uint64_t id = begin; id < end; ++id) shares[inner.vertices[id]] = of_inner[id];
  });
  return shares;
}

}  // namespace

LargeArray<double> rank_vertices(const TwoWayGraph& graph, const VertexSet& inner, Reporter& reporter) {
  const std::uint64_t vertex_count = graph.out.vertex_count;
  const LargeArray<float> shares = final_shares(graph, inner, reporter);
  LargeArray<double> ranks(vertex_count);
  parallel_vertices(graph.in, [&](std::uint64_t begin, std::uint64_t end) {
    for_each_inflow(graph.in, shares.data(), begin, end,
                    [&](std::uint64_t vertex, double inflow) { ranks[vertex] = 1 + inflow; });
  });

  const double total = sum_ranges(vertex_count, [&](std::uint64_t begin, std::uint64_t end) {
    return std::accumulate(ranks.begin() + begin, ranks.begin() + end, 0.0);
  });
  parallel_ranges(vertex_count, [&](std::uint64_t begin, std::uint64_t end) {
    for (std::uint64_t vertex = begin; vertex < end; ++vertex) ranks[vertex] /= total;
  });
  return ranks;
}

}  // namespace lodgraph
