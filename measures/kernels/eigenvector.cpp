// The leading eigenvector of a component of a simple graph, by Lanczos's method.
//
// Each step multiplies by the adjacency matrix once and adds a row to a tridiagonal matrix T, whose leading
// eigenvector weighs the steps' vectors into the answer. Those are not kept: once T has converged, the steps
// are taken again. The power method would not do, because a star or a cube is bipartite and makes it swing.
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

class Lanczos {
 public:
  Lanczos(const Adjacency& simple, const VertexSet& component)
      : graph_(simple),
        previous_(simple.vertex_count),
        current_(
            tabulate(simple.vertex_count, [&, entry = 1 / std::sqrt(component.size())](std::uint64_t vertex) {
              return component.contains(vertex) ? entry : 0.0;
            })) {}

  [[nodiscard]] const LargeArray<double>& vector() const { return current_; }

  TridiagonalRow step() {
    double* const next = previous_.data();
    const double* const now = current_.data();
    const auto sum_over_vertices = [&](auto term) {
      return sum_ranges(
          graph_.vertex_count,
          [term](std::uint64_t begin, std::uint64_t end) {
            double sum = 0;
            for (std::uint64_t vertex = begin; vertex < end; ++vertex) sum += term(vertex);
            return sum;
          },
          4096);
    };
    parallel_vertices(graph_, [&, beside = beside_](std::uint64_t begin, std::uint64_t end) {
      for_each_inflow(graph_, now, begin, end,
                      [=](std::uint64_t vertex, double sum) { next[vertex] = sum - beside * next[vertex]; });
    });
    const double diagonal = sum_over_vertices([=](std::uint64_t vertex) { return next[vertex] * now[vertex]; });
    beside_ = std::sqrt(sum_over_vertices([=](std::uint64_t vertex) {
      next[vertex] -= diagonal * now[vertex];
      return next[vertex] * next[vertex];
    }));
    parallel_ranges(graph_.vertex_count, [next, scale = 1 / beside_](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t vertex = begin; vertex < end; ++vertex) next[vertex] *= scale;
    });
    std::swap(previous_, current_);
    return {diagonal, beside_};
  }

 private:
  Adjacency graph_;
  LargeArray<double> previous_;
  LargeArray<double> current_;
  double beside_ = 0;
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

std::optional<std::vector<double>> weights_of_steps(Lanczos lanczos) {
  for (std::vector<TridiagonalRow> rows; rows.size() < most_lanczos_steps;) {
    rows.push_back(lanczos.step());
    const Eigenpair pair = leading_eigenpair(rows);
    if (rows.back().beside * pair.vector.back() <= relative_residual * pair.value) return pair.vector;
  }
  return std::nullopt;
}

}  // namespace

std::optional<LargeArray<double>> find_eigenvector(const Adjacency& simple, const VertexSet& component) {
  const std::optional<std::vector<double>> weights = weights_of_steps({simple, component});
  if (!weights) return std::nullopt;
  Lanczos lanczos(simple, component);
  LargeArray<double> sum(simple.vertex_count);
  for (const double& weight : *weights) {
    if (&weight != weights->data()) lanczos.step();
    parallel_ranges(sum.size(), [&](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t vertex = begin; vertex < end; ++vertex)
        sum[vertex] += weight * lanczos.vector()[vertex];
    });
  }
  return sum;
}

}  // namespace lodgraph
