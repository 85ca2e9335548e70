// The leading eigenvector of a component of a simple graph, by Lanczos's method.
//
// Each step multiplies by the adjacency matrix once and adds a row to a tridiagonal matrix T, whose leading
// eigenvector weighs the steps' vectors into the answer. Those are not kept: once T has converged, the steps
// are taken again. The power method would not do, because a star or a cube is bipartite and makes it swing.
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

  void add_stems_to(LargeArray<double>& sum, double weight) const {
    parallel_ranges(stem_count(), [&, scale = weight / length_](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t stem = begin; stem < end; ++stem) sum[stem] += scale * current_.of_stems[stem];
    });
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

// Its vector has the weight of each step.
std::optional<Eigenpair> converge(Lanczos lanczos) {
  for (std::vector<TridiagonalRow> rows; rows.size() < most_lanczos_steps;) {
    rows.push_back(lanczos.step());
    Eigenpair pair = leading_eigenpair(rows);
    if (rows.back().beside * pair.vector.back() <= relative_residual * pair.value) return pair;
  }
  return std::nullopt;
}

LargeArray<double> weighted_sum(Lanczos lanczos, const std::vector<double>& weights) {
  LargeArray<double> sum(lanczos.stem_count());
  for (const double& weight : weights) {
    if (&weight != weights.data()) lanczos.step();
    lanczos.add_stems_to(sum, weight);
  }
  return sum;
}

}  // namespace

std::optional<LargeArray<double>> find_eigenvector(const Adjacency& simple, const VertexSet& component) {
  if (component.size() <= 2)
    return tabulate(simple.vertex_count,
                    [&](std::uint64_t vertex) { return component.contains(vertex) ? 1.0 : 0.0; });
  const Stems stems = stems_of(simple, component);
  const std::optional<Eigenpair> pair = converge(Lanczos(stems));
  if (!pair) return std::nullopt;
  const LargeArray<double> of_stems = weighted_sum(Lanczos(stems), pair->vector);
  LargeArray<double> entries(simple.vertex_count);
  parallel_ranges(of_stems.size(), [&](std::uint64_t begin, std::uint64_t end) {
    for (std::uint64_t stem = begin; stem < end; ++stem) {
      entries[stems.graph.vertices[stem]] = of_stems[stem];
      for (const VertexId other : simple.neighbours(stems.graph.vertices[stem])) {
        if (simple.degree(other) == 1) entries[other] = of_stems[stem] / pair->value;
      }
    }
  });
  return entries;
}

}  // namespace lodgraph
