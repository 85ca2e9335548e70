// PageRank, each value within about 1e-6 relative of the fixed point.
//
// What sinks spread evenly only scales the result, so it is enough to solve y = 1 + d P y and to normalise (Del
// Corso, Gullì and Romani, "Fast PageRank computation via a sparse linear system"). That is the sum 1 + dP1 +
// (dP)²1 + ..., of the rank that arrives by paths of each length. From the third term on only inner vertices
// pass anything on, so the iteration runs on their subgraph, and one last pass over all edges gives the sinks
// their share.
//
// Each term is kept as a float, which halves the memory that the iteration reads at random, and is summed into
// a double. No vertex sees a value of the same round, so vertices that are alike keep equal ranks.
#include <atomic>
#include <cmath>
#include <numeric>

#include "measures/kernels/edge_loops.hpp"
#include "measures/kernels/kernels.hpp"

namespace lodgraph {
namespace {

// The iteration ends when no term adds more than this share to its vertex. All later ones then add about d / (1
// - d) times as much.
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

// Adds all further terms, and returns what each inner vertex then passes along an edge.
LargeArray<float> iterate(const Adjacency& out, const Subgraph& inner, LargeArray<double> totals,
                          Reporter& reporter) {
  const Adjacency& in = inner.adjacency.view();
  LargeArray<float> per_edge(in.vertex_count);
  LargeArray<float> sent(in.vertex_count);
  LargeArray<float> next_sent(in.vertex_count);
  parallel_ranges(in.vertex_count, [&](std::uint64_t begin, std::uint64_t end) {
    for (std::uint64_t id = begin; id < end; ++id) {
      per_edge[id] = static_cast<float>(share_per_edge(out, inner.vertices[id]));
      sent[id] = static_cast<float>((totals[id] - 1) * per_edge[id]);
    }
  });

  std::atomic<bool> unsettled = true;
  for (std::uint64_t round = 1; unsettled.exchange(false); ++round) {
    parallel_vertices(in, [&](std::uint64_t begin, std::uint64_t end) {
      std::uint32_t significant = 0;
      for_each_inflow(in, sent.data(), begin, end, [to = next_sent.data()](std::uint64_t id, double term) {
        to[id] = static_cast<float>(term);
      });
      // A loop of its own, which the compiler can vectorise.
      for (std::uint64_t id = begin; id < end; ++id) {
        totals[id] += next_sent[id];
        significant += next_sent[id] > negligible_share * static_cast<float>(totals[id]) ? 1 : 0;
        next_sent[id] *= per_edge[id];
      }
      if (significant != 0) unsettled = true;
    });
    std::swap(sent, next_sent);
    // Terms shrink by at least d a round, so the time left is an upper bound.
    const double fraction =
        static_cast<double>(round) * std::log(pagerank_damping) / std::log(negligible_share);
    reporter.progress({"pagerank", round * in.edge_count, "edges", std::min(fraction, 0.99)});
  }

  parallel_ranges(in.vertex_count, [&](std::uint64_t begin, std::uint64_t end) {
    for (std::uint64_t id = begin; id < end; ++id) sent[id] = static_cast<float>(totals[id] * per_edge[id]);
  });
  return sent;
}

// The unit shares are made twice, so that the iteration has their memory.
LargeArray<float> final_shares(const TwoWayGraph& graph, const VertexSet& inner_set, Reporter& reporter) {
  if (inner_set.lowest() == graph.out.vertex_count) return unit_shares(graph.out);
  const Subgraph inner = induced_subgraph(graph.in, inner_set);
  const LargeArray<float> of_inner =
      iterate(graph.out, inner, first_totals(graph, inner_set, inner.vertices), reporter);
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
