// The leading eigenvector of a component of a simple graph, by Lanczos's method.
//
// Each step multiplies by the adjacency matrix once and adds a row to a tridiagonal matrix T, whose leading
// eigenvector weighs the steps' vectors into the answer. Those are kept only if they are few; otherwise the
// steps are taken again once T has converged. The power method would not do, because a star or a cube is
// bipartite and makes it swing.
//
// Most vertices of an RDF graph are leaves, and the k leaves of one vertex have equal entries. So they count as
// one, with √k times that entry and an edge of weight √k, and the steps run on the graph without them.
#include <cmath>
#include <numeric>

#include "measures/kernels/edge_loops.hpp"
#include "measures/kernels/kernels.hpp"

namespace lodgraph {
namespace {

constexpr std::size_t most_lanczos_steps = 1000;
constexpr std::size_t most_vectors_kept = 32;  // a graph with hubs needs 10 to 25 steps
constexpr double relative_residual = 1e-9;

struct TridiagonalRow {
  double diagonal;
  double beside;  // between this row and the next
};

// A component without its leaves.
struct Stems {
  Subgraph graph;
  LargeArray<double> leaf_weights;  // the square root of the number of each one's leaves
  double vertex_count;              // with them
};

Stems stems_of(const Adjacency& simple, const VertexSet& component) {
  Subgraph graph = induced_subgraph(
      simple, component.those_where([simple](std::uint64_t vertex) { return simple.degree(vertex) > 1; }));
  LargeArray<double> weights = tabulate(graph.vertices.size(), [&](std::uint64_t stem) {
    return std::sqrt(simple.degree(graph.vertices[stem]) - graph.adjacency.view().degree(stem));
  });
  return {std::move(graph), std::move(weights), static_cast<double>(component.size())};
}

struct Entries {
  LargeArray<double> of_stems;
  LargeArray<double> of_leaves;
};

// The vectors are kept at the length that they come with, which saves a pass over them.
class Lanczos {
 public:
  // It starts from equal entries.
  explicit Lanczos(const Stems& stems)
      : graph_(stems.graph.adjacency.view()),
        weights_(stems.leaf_weights.data()),
        previous_{LargeArray<double>(stem_count()), LargeArray<double>(stem_count())},
        current_{tabulate(stem_count(), [](std::uint64_t /*stem*/) { return 1.0; }),
                 tabulate(stem_count(), [&](std::uint64_t stem) { return weights_[stem]; })},
        length_(std::sqrt(stems.vertex_count)) {}

  [[nodiscard]] std::uint64_t stem_count() const { return graph_.vertex_count; }

  // Of the present vector, at length 1.
  [[nodiscard]] LargeArray<float> stem_entries() const {
    return tabulate(
        stem_count(),
        [now = current_.of_stems.data(), scale = 1 / length_](std::uint64_t stem) {
          return static_cast<float>(scale * now[stem]);
        },
        Access::in_order);
  }

  TridiagonalRow step() {
    double* const next = previous_.of_stems.data();
    double* const next_leaves = previous_.of_leaves.data();
    const double* const now = current_.of_stems.data();
    const double* const now_leaves = current_.of_leaves.data();
    const double scale = 1 / length_;
    parallel_vertices(graph_, [&, weights = weights_, back = length_ / length_before_](std::uint64_t begin,
                                                                                       std::uint64_t end) {
      for_each_inflow(graph_, now, begin, end, [=](std::uint64_t stem, double sum) {
        next[stem] = scale * (sum + weights[stem] * now_leaves[stem]) - back * next[stem];
        next_leaves[stem] = scale * weights[stem] * now[stem] - back * next_leaves[stem];
      });
    });
    const double diagonal = scale * sum_over_stems([=](std::uint64_t stem) {
                              return next[stem] * now[stem] + next_leaves[stem] * now_leaves[stem];
                            });
    length_before_ = length_;
    length_ = std::sqrt(sum_over_stems([=, along = scale * diagonal](std::uint64_t stem) {
      next[stem] -= along * now[stem];
      next_leaves[stem] -= along * now_leaves[stem];
      return next[stem] * next[stem] + next_leaves[stem] * next_leaves[stem];
    }));
    std::swap(previous_, current_);
    return {diagonal, length_};
  }

 private:
  template <class Term>
  [[nodiscard]] double sum_over_stems(Term term) const {
    const auto sum_of_range = [term](std::uint64_t begin, std::uint64_t end) {
      double sum = 0;
      for (std::uint64_t stem = begin; stem < end; ++stem) sum += term(stem);
      return sum;
    };
    return sum_ranges(graph_.vertex_count, sum_of_range, 4096);
  }

  Adjacency graph_;
  const double* weights_;
  Entries previous_;
  Entries current_;
  double length_;
  double length_before_ = 1;
};

// Of the factorisation of shift - T, as long as they are positive. All are if the shift is above every
// eigenvalue.
std::vector<double> positive_pivots(const std::vector<TridiagonalRow>& rows, double shift) {
  std::vector<double> pivots;
  double taken = 0;
  for (const auto [diagonal, beside] : rows) {
    if (shift - diagonal - taken <= 0) break;
    pivots.push_back(shift - diagonal - taken);
    taken = beside * beside / pivots.back();
  }
  return pivots;
}

struct Eigenpair {
  double value;
  std::vector<double> vector;
};

// The value by bisection, and the vector by inverse iteration just above it.
Eigenpair leading_eigenpair(const std::vector<TridiagonalRow>& rows) {
  double low = 0;
  double high = 0x1p33;
  while (high - low > 1e-13 * high) {
    const double middle = std::midpoint(low, high);
    (positive_pivots(rows, middle).size() == rows.size() ? high : low) = middle;
  }
  const std::vector<double> pivots = positive_pivots(rows, high);
  std::vector<double> x(rows.size(), 1);
  for (int round = 0; round < 3; ++round) {
    for (std::size_t i = 1; i < x.size(); ++i) x[i] += rows[i - 1].beside * x[i - 1] / pivots[i - 1];
    x.back() /= pivots.back();
    for (std::size_t i = x.size() - 1; i-- > 0;) x[i] = (x[i] + rows[i].beside * x[i + 1]) / pivots[i];
    const double length = std::sqrt(std::inner_product(x.begin(), x.end(), x.begin(), 0.0));
    for (double& entry : x) entry /= length;
  }
  return {high, x};
}

struct Steps {
  Eigenpair pair;                          // its vector has the weight of each step
  std::vector<LargeArray<float>> vectors;  // all or none
};

std::optional<Steps> converge(Lanczos lanczos) {
  std::vector<LargeArray<float>> vectors;
  for (std::vector<TridiagonalRow> rows; rows.size() < most_lanczos_steps;) {
    rows.size() < most_vectors_kept ? vectors.push_back(lanczos.stem_entries()) : vectors.clear();
    rows.push_back(lanczos.step());
    Eigenpair pair = leading_eigenpair(rows);
    if (rows.back().beside * pair.vector.back() <= relative_residual * pair.value)
      return Steps{std::move(pair), std::move(vectors)};
  }
  return std::nullopt;
}

LargeArray<double> weighted_sum(const Stems& stems, Steps steps) {
  LargeArray<double> sum(stems.graph.vertices.size());
  std::optional<Lanczos> again;
  if (steps.vectors.empty()) again.emplace(stems);
  for (std::size_t step = 0; step < steps.pair.vector.size(); ++step) {
    if (again && step != 0) again->step();
    const LargeArray<float> entries = again ? again->stem_entries() : std::move(steps.vectors[step]);
    parallel_ranges(sum.size(), [&, weight = steps.pair.vector[step]](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t stem = begin; stem < end; ++stem) sum[stem] += weight * entries[stem];
    });
  }
  return sum;
}

}  // namespace

std::optional<LargeArray<double>> find_eigenvector(const Adjacency& simple, const VertexSet& component) {
  if (component.size() <= 2)
    return tabulate(simple.vertex_count,
                    [&](std::uint64_t vertex) { return component.contains(vertex) ? 1.0 : 0.0; });
  const Stems stems = stems_of(simple, component);
  std::optional<Steps> steps = converge(Lanczos(stems));
  if (!steps) return std::nullopt;
  const double eigenvalue = steps->pair.value;
  const LargeArray<double> of_stems = weighted_sum(stems, std::move(*steps));
  LargeArray<double> entries(simple.vertex_count);
  parallel_ranges(of_stems.size(), [&](std::uint64_t begin, std::uint64_t end) {
    for (std::uint64_t stem = begin; stem < end; ++stem) entries[stems.graph.vertices[stem]] = of_stems[stem];
  });
  parallel_ranges(simple.vertex_count, [&](std::uint64_t begin, std::uint64_t end) {
    component.for_each(begin, end, [&](std::uint64_t vertex) {
      if (simple.degree(vertex) == 1) entries[vertex] = entries[simple.neighbours(vertex).front()] / eigenvalue;
    });
  });
  return entries;
}

}  // namespace lodgraph
