#include "query/store/query_index.hpp"

#include <fmt/core.h>

#include <atomic>
#include <utility>

#include "graph/edge_store.hpp"
#include "runtime/hash.hpp"

namespace lodgraph::query {
namespace {

constexpr int query_index_version = 1;

// Also finds the predicates that are vertices.
LargeArray<std::uint32_t> hash_terms(const PreparedGraph& graph, std::span<PredicateFacts> facts) {
  const std::uint64_t vertices = graph.shape().vertices;
  LargeArray<std::uint32_t> cells(2 * vertices + 1);
  const auto after = [size = cells.size()](std::uint64_t cell) { return cell + 1 == size ? 0 : cell + 1; };
  const TermList terms = graph.vertex_terms();
  const auto insert = [&](std::uint64_t begin, std::uint64_t end) {
    std::vector<std::uint64_t> homes;
    terms.for_each(begin, end, [&](std::uint64_t /*vertex*/, std::string_view term) {
      homes.push_back(home_cell(term, cells.size()));
    });
    for (std::size_t i = 0; i < homes.size(); ++i) {
      __builtin_prefetch(&cells[homes[std::min(i + 16, homes.size() - 1)]], 1);
      MappedFile::count_jump();
      for (std::uint64_t cell = homes[i];; cell = after(cell)) {
        std::uint32_t empty = 0;
        if (std::atomic_ref(cells[cell])
                .compare_exchange_strong(empty, static_cast<std::uint32_t>(begin + i + 1),
                                         std::memory_order_relaxed))
          break;
      }
    }
  };
  parallel_ranges(vertices, insert, 8192);
  const TermList predicates = graph.predicate_terms();
  parallel_ranges(predicates.size(), [&](std::uint64_t begin, std::uint64_t end) {
    predicates.for_each(begin, end, [&](std::uint64_t predicate, std::string_view term) {
      std::uint64_t cell = home_cell(term, cells.size());
      while (cells[cell] != 0 && terms[cells[cell] - 1] != term) cell = after(cell);
      facts[predicate].id = cells[cell] != 0 ? cells[cell] - 1 : vertices + predicate;
    });
  });
  return cells;
}

void count_subjects(const PreparedGraph& graph, const Adjacency& out, PackedColumn predicate_of,
                    std::span<PredicateFacts> facts) {
  struct Seen {
    std::uint64_t subjects = 0;
    std::uint64_t last = UINT64_MAX;
  };
  PerThread<std::vector<Seen>> seen;
  parallel_vertices(out, [&](std::uint64_t begin, std::uint64_t end) {
    std::vector<Seen>& own = seen.local();
    own.resize(graph.shape().predicates);
    for (std::uint64_t subject = begin, edge = out.offsets[begin]; subject < end; ++subject) {
      for (const std::uint64_t last = out.offsets[subject + 1]; edge < last; ++edge) {
        Seen& of_predicate = own[predicate_of[edge]];
        of_predicate.subjects += std::exchange(of_predicate.last, subject) != subject ? 1 : 0;
      }
    }
  });
  seen.for_each([&](const std::vector<Seen>& own) {
    for (std::size_t predicate = 0; predicate < own.size(); ++predicate)
      facts[predicate].subjects += own[predicate].subjects;
  });
}

// The edges into each vertex, ordered by predicate and then by source.
struct Arrivals {
  OwnedAdjacency sources;
  OwnedAdjacency labels;
};

Arrivals arrivals_of(const Adjacency& out, PackedColumn predicate_of) {
  Arrivals in{reversed(out), labels_by_target(out, predicate_of)};
  PerThread<Room> rooms;
  parallel_vertices(in.sources.view(), [&, edges = in.sources.view()](std::uint64_t begin, std::uint64_t end) {
    for (std::uint64_t vertex = begin; vertex < end; ++vertex) {
      const std::span labels(in.labels.targets() + edges.offsets[vertex], edges.degree(vertex));
      if (std::ranges::is_sorted(labels)) continue;
      VertexId* const sources = in.sources.targets() + edges.offsets[vertex];
      const std::span pairs = rooms.local().take<std::uint64_t>(labels.size());
      for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = std::uint64_t{labels[i]} << 32U | sources[i];
      sort_edges(pairs);
      for (std::size_t i = 0; i < pairs.size(); ++i) {
        labels[i] = static_cast<PredicateId>(pairs[i] >> 32U);
        sources[i] = static_cast<VertexId>(pairs[i]);
      }
    }
  });
  return in;
}

// A counting sort in a few long ranges of objects, each with a cursor for every predicate.
LargeArray<VertexId> objects_by_predicate(const Adjacency& labels, std::span<PredicateFacts> facts) {
  const auto for_each_run = [&](std::uint64_t begin, std::uint64_t end, auto visit) {
    for (std::uint64_t object = begin; object < end; ++object) {
      const std::span<const PredicateId> own = labels.neighbours(object);
      for (std::size_t first = 0, next = 1; first < own.size(); ++next) {
        if (next != own.size() && own[next] == own[first]) continue;
        visit(object, own[first], next - first);
        first = next;
      }
    }
  };
  struct Sums {
    std::uint64_t objects = 0;
    std::uint64_t triples = 0;
    double squares = 0;
  };
  const std::size_t grain = std::max({default_grain, labels.vertex_count / 256, 16 * facts.size()});
  auto sums = map_ranges(
      labels.vertex_count,
      [&](std::uint64_t begin, std::uint64_t end) {
        std::vector<Sums> own(facts.size());
        for_each_run(begin, end, [&](std::uint64_t /*object*/, PredicateId predicate, std::uint64_t triples) {
          own[predicate] = {
              own[predicate].objects + 1, own[predicate].triples + triples,
              own[predicate].squares + static_cast<double>(triples) * static_cast<double>(triples)};
        });
        return own;
      },
      grain);
  std::uint64_t total = 0;
  for (std::size_t predicate = 0; predicate < facts.size(); ++predicate) {
    PredicateFacts& own = facts[predicate];
    own.first_object = total;
    for (std::vector<Sums>& range : sums) {
      total += std::exchange(range[predicate].objects, total);
      own.triples += range[predicate].triples;
      own.crowding += range[predicate].squares;
    }
    own.crowding /= std::max(1.0, static_cast<double>(own.triples));
  }
  LargeArray<VertexId> objects(total, Access::in_order);
  parallel_ranges(
      labels.vertex_count,
      [&](std::uint64_t begin, std::uint64_t end) {
        for_each_run(begin, end,
                     [&, &cursors = sums[begin / grain]](std::uint64_t object, PredicateId predicate,
                                                         std::uint64_t /*triples*/) {
                       objects[cursors[predicate].objects++] = static_cast<VertexId>(object);
                     });
      },
      grain);
  return objects;
}

}  // namespace

std::string index_origin(const PreparedGraph& graph) {
  return fmt::format("query index {} of {}", query_index_version, graph.checksum());
}

std::uint64_t home_cell(std::string_view term, std::uint64_t cells) {
  return scaled_below(hash64(term), cells);
}

void write_query_index(const PreparedGraph& graph, const File& out) {
  GraphShape shape = graph.shape();
  const Adjacency edges = graph.adjacency();
  const PackedColumn predicate_of = graph.edge_predicates();
  std::vector<PredicateFacts> facts(shape.predicates + 1);
  const LargeArray<std::uint32_t> cells = hash_terms(graph, facts);
  count_subjects(graph, edges, predicate_of, facts);
  const Arrivals in = arrivals_of(edges, predicate_of);
  const LargeArray<VertexId> objects = objects_by_predicate(in.labels.view(), facts);
  LargeArray<char> labels(shape.edges * shape.predicate_width, Access::in_order);
  parallel_ranges(shape.edges, [&](std::uint64_t begin, std::uint64_t end) {
    pack_values(labels.data() + begin * shape.predicate_width, shape.predicate_width, end - begin,
                [from = in.labels.view().targets + begin](std::size_t i) { return from[i]; });
  });

  shape.offset_width = packed_width(shape.edges);
  const std::string origin = index_origin(graph);
  write_graph_file(out, shape,
                   {bytes_of(std::span(cells)),
                    {},
                    bytes_of(std::span(facts)),
                    bytes_of(std::span(objects)),
                    {in.sources.view().offsets.address_of(0), (shape.vertices + 1) * shape.offset_width},
                    bytes_of(std::span(in.sources.view().targets, shape.edges)),
                    bytes_of(std::span(labels)),
                    origin});
}

}  // namespace lodgraph::query
