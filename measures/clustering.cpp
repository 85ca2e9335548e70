#include "measures/clustering.hpp"

#include "measures/wide_count.hpp"

namespace lodgraph {
namespace {

struct TriangleSums {
  std::uint64_t corners = 0;  // three for each triangle
  WideCount wedges = 0;       // pairs of edges with a common end
  double coefficients = 0;

  void operator+=(const TriangleSums& other) {
    corners += other.corners;
    wedges += other.wedges;
    coefficients += other.coefficients;
  }
};

// Over both directions of each edge, with x the degree at its start and y that at its end.
struct EndSums {
  WideCount x = 0;
  WideCount xx = 0;
  WideCount xy = 0;

  void operator+=(const EndSums& other) {
    x += other.x;
    xx += other.xx;
    xy += other.xy;
  }
};

}  // namespace

Clustering summarise_clustering(const Adjacency& simple, std::span<const std::uint64_t> triangles) {
  const TriangleSums sums = sum_ranges(simple.vertex_count, [=](std::uint64_t begin, std::uint64_t end) {
    TriangleSums part;
    for (std::uint64_t vertex = begin; vertex < end; ++vertex) {
      const std::uint64_t wedges = simple.degree(vertex) * (simple.degree(vertex) - 1) / 2;
      part.wedges += wedges;
      part.corners += triangles[vertex];
      if (triangles[vertex] != 0)
        part.coefficients += static_cast<double>(triangles[vertex]) / static_cast<double>(wedges);
    }
    return part;
  });
  return {sums.corners / 3,
          sums.wedges == 0 ? std::nullopt : std::optional(quotient(sums.corners, sums.wedges)),
          sums.coefficients / static_cast<double>(simple.vertex_count)};
}

std::optional<double> degree_assortativity(const Adjacency& simple) {
  if (simple.edge_count == 0) return std::nullopt;
  const EndSums sums = sum_vertices(simple, [=](std::uint64_t begin, std::uint64_t end) {
    EndSums part;
    for (std::uint64_t vertex = begin; vertex < end; ++vertex) {
      const WideCount degree = simple.degree(vertex);
      std::uint64_t around = 0;
      for (const VertexId other : simple.neighbours(vertex)) around += simple.degree(other);
      part += {degree * degree, degree * degree * degree, degree * around};
    }
    return part;
  });
  // Taking the whole part of the mean from every degree, still in integers, leaves nothing to cancel below.
  const WideCount shift = sums.x / simple.edge_count;
  const WideCount rest = sums.x % simple.edge_count;
  const auto centred = [&](WideCount products) {
    return static_cast<double>(products - shift * (sums.x + rest)) - quotient(rest * rest, simple.edge_count);
  };
  return centred(sums.xx) == 0 ? std::nullopt : std::optional(centred(sums.xy) / centred(sums.xx));
}

}  // namespace lodgraph
