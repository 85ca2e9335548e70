#include "graph/adjacency.hpp"

#include <numeric>
#include <utility>
#include <vector>

#include "runtime/mapped_file.hpp"
#include "runtime/memory.hpp"
#include "runtime/parallel.hpp"

namespace lodgraph {
namespace {

// A band is a range of targets whose counters fit in the cache.
constexpr unsigned band_bits = 14;
constexpr std::size_t band_size = std::size_t{1} << band_bits;

// By bisection; the number of vertices if there is none.
std::uint64_t first_vertex_where(const Adjacency& graph, auto holds_from_here_on) {
  std::uint64_t low = 0;
  for (std::uint64_t high = graph.vertex_count; low < high;) {
    const std::uint64_t middle = std::midpoint(low, high);
    if (holds_from_here_on(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

// Deals the edges out to the bands of their targets, keeping their order. Returns where each band begins.
std::vector<std::uint64_t> deal_to_bands(const Adjacency& graph, auto value_of, VertexId* values,
                                         std::uint16_t* places_in_band) {
  const std::size_t bands = (graph.vertex_count + band_size - 1) / band_size;
  const std::size_t tasks = std::clamp<std::size_t>(graph.edge_count / default_grain, 1, 16UL * thread_count());
  const std::size_t grain = 1 + graph.vertex_count / tasks;
  auto cursors = map_ranges(
      graph.vertex_count,
      [&](std::size_t begin, std::size_t end) {
        std::vector<std::uint64_t> counts(bands);
        const std::span targets(graph.targets + graph.offsets[begin], graph.targets + graph.offsets[end]);
        for (const VertexId target : targets) ++counts[target >> band_bits];
        return counts;
      },
      grain);

  std::vector<std::uint64_t> band_starts(bands + 1);
  for (std::size_t band = 0; band < bands; ++band) {
    std::uint64_t position = band_starts[band];
    for (auto& of_range : cursors) position += std::exchange(of_range[band], position);
    band_starts[band + 1] = position;
  }

  parallel_ranges(
      graph.vertex_count,
      [&, graph, value_of](std::size_t begin, std::size_t end) {
        std::uint64_t* const cursor = cursors[begin / grain].data();
        for (std::size_t source = begin; source < end; ++source) {
          for (const VertexId& target : graph.neighbours(source)) {
            const std::uint64_t position = cursor[target >> band_bits]++;
            values[position] = static_cast<VertexId>(value_of(source, &target - graph.targets));
            places_in_band[position] = static_cast<std::uint16_t>(target % band_size);
          }
        }
      },
      grain);
  return band_starts;
}

// For a task that may be long, as that of a dense band is.
void in_stretches(std::size_t count, auto work) {
  for (std::size_t begin = 0; begin < count; begin += default_grain) {
    MappedFile::mind_budget();
    work(begin, std::min(count, begin + default_grain));
  }
}

// Puts each value at the cursor of its place. Under a tight budget that takes several passes, since one would
// write to more pages in turn than stay mapped.
void scatter(std::span<const VertexId> values, std::span<const std::uint16_t> places,
             std::span<std::uint64_t> cursors, VertexId* out) {
  const std::uint64_t most_written =
      std::max(memory_budget(), least_memory) / (8 * sizeof(VertexId) * thread_count());
  for (std::size_t first = 0, count = 0; first < cursors.size(); first += count) {
    const std::span rest = cursors.subspan(first);
    count = std::ranges::upper_bound(rest, rest.front() + most_written) - rest.begin();
    in_stretches(values.size(), [=](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        if (places[i] - first < count) out[cursors[places[i]]++] = values[i];
      }
    });
  }
}

// Lists value_of(source, edge) under the target of each edge.
//
// A stable counting sort by target in two levels. Scattering straight to the targets would miss the cache on
// most edges, and would need atomic counters, for which the threads would queue at every hub.
OwnedAdjacency sorted_by_target(const Adjacency& graph, auto value_of) {
  OwnedAdjacency result(graph.vertex_count, graph.edge_count);
  LargeArray<std::uint16_t> places_in_band(graph.edge_count, Access::in_order);
  const std::vector<std::uint64_t> band_starts =
      deal_to_bands(graph, value_of, result.targets(), places_in_band.data());

  PerThread<Room> rooms;
  const auto sort_band = [&](std::size_t first_vertex, std::size_t end_vertex) {
    const std::uint64_t start = band_starts[first_vertex / band_size];
    const std::span places(places_in_band.data() + start, band_starts[first_vertex / band_size + 1] - start);
    std::vector<std::uint64_t> cursors(end_vertex - first_vertex);
    for (const std::uint16_t place : places) ++cursors[place];
    std::exclusive_scan(cursors.begin(), cursors.end(), cursors.begin(), start);
    result.set_offsets(first_vertex, cursors.size(), [&](std::size_t place) { return cursors[place]; });

    VertexId* const sorted = result.targets();
    const std::span dealt = rooms.local().take<VertexId>(places.size());
    in_stretches(dealt.size(), [&](std::size_t begin, std::size_t end) {
      std::copy(sorted + start + begin, sorted + start + end, &dealt[begin]);
    });
    scatter(dealt, places, cursors, sorted);
  };
  parallel_ranges(graph.vertex_count, sort_band, band_size);
  return result;
}

}  // namespace

std::uint64_t Adjacency::source_of(std::uint64_t edge) const {
  return first_vertex_where(*this, [&](std::uint64_t vertex) { return offsets[vertex + 1] > edge; });
}

std::uint64_t Adjacency::vertex_after(std::uint64_t weight) const {
  return first_vertex_where(*this, [&](std::uint64_t vertex) { return vertex + offsets[vertex] >= weight; });
}

void parallel_vertices(const Adjacency& graph, const std::function<void(std::uint64_t, std::uint64_t)>& work) {
  sum_vertices(graph, [&](std::uint64_t begin, std::uint64_t end) { return work(begin, end), 0; });
}

OwnedAdjacency::OwnedAdjacency(std::uint64_t vertex_count, std::uint64_t edge_count)
    : width_(packed_width(edge_count)),
      offsets_((vertex_count + 1) * width_ + packed_padding, Access::in_order),
      targets_(edge_count + 1, Access::in_order),  // so that they can be read as a PackedColumn
      view_{vertex_count, edge_count, PackedColumn(offsets_.data(), width_), targets_.data()} {
  set_offsets(vertex_count, 1, [&](std::size_t) { return edge_count; });
}

OwnedAdjacency reversed(const Adjacency& graph) {
  return sorted_by_target(graph, [](std::uint64_t source, std::uint64_t /*edge*/) { return source; });
}

OwnedAdjacency labels_by_target(const Adjacency& graph, PackedColumn labels) {
  return sorted_by_target(graph,
                          [labels](std::uint64_t /*source*/, std::uint64_t edge) { return labels[edge]; });
}

OwnedAdjacency simplified(const Adjacency& out, const Adjacency& in) {
  return collect_adjacency(out.vertex_count, [out, in](std::uint64_t vertex, auto add) {
    const std::span<const VertexId> targets = out.neighbours(vertex);
    const std::span<const VertexId> sources = in.neighbours(vertex);
    std::uint64_t last = vertex;
    const auto take = [&](VertexId other) {
      if (other != std::exchange(last, other) && other != vertex) add(other);
    };
    std::size_t t = 0;
    std::size_t s = 0;
    while (t < targets.size() && s < sources.size()) {
      const VertexId least = std::min(targets[t], sources[s]);
      t += static_cast<std::size_t>(targets[t] == least);
      s += static_cast<std::size_t>(sources[s] == least);
      take(least);
    }
    std::ranges::for_each(targets.subspan(t), take);
    std::ranges::for_each(sources.subspan(s), take);
  });
}

}  // namespace lodgraph
