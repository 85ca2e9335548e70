#include "measures/rdf/predicates.hpp"

#include <utility>

#include "runtime/huge_vector.hpp"
#include "runtime/prefetch.hpp"
#include "runtime/tally.hpp"

namespace lodgraph {
namespace {

// A set of predicates, as the sum of their 128-bit hashes, which needs no sorting.
using ListKey = std::array<std::uint64_t, 2>;

// One thread's share of one end.
class EndCounter {
 public:
  void expect(std::size_t predicates) {
    cells_.resize(predicates);
    distinct_.resize(predicates + 1);
  }

  // Takes the edges of one vertex, and returns its distinct predicates.
  std::span<const PredicateId> count(const Adjacency& edges, const PackedColumn predicate_of,
                                     std::uint64_t vertex) {
    constexpr std::uint64_t ahead = 16;  // for a graph with millions of predicates
    const std::uint64_t begin = edges.offsets[vertex];
    const std::uint64_t end = edges.offsets[vertex + 1];
    std::size_t distinct = 0;
    for (std::uint64_t edge = begin; edge < end; ++edge) {
      if (edge + ahead < edges.edge_count) prefetch(&cells_[predicate_of[edge + ahead]]);
      const auto predicate = static_cast<PredicateId>(predicate_of[edge]);
      distinct_[distinct] = predicate;
      distinct += cells_[predicate].of_vertex++ == 0 ? 1 : 0;
    }
    const std::span<const PredicateId> predicates(distinct_.data(), distinct);
    for (const PredicateId predicate : predicates) {
      const std::uint64_t triples = std::exchange(cells_[predicate].of_vertex, 0);
      use_.partial.add(triples);
      cells_[predicate].use.triples += triples;
      ++cells_[predicate].use.vertices;
    }
    use_.triples.add(end - begin);
    use_.labelled.add(distinct);
    return predicates;
  }

  void add_to(EndUse& total) const {
    total.triples += use_.triples;
    total.labelled += use_.labelled;
    total.partial += use_.partial;
    parallel_ranges(cells_.size(), [&](std::size_t begin, std::size_t end) {
      for (std::size_t predicate = begin; predicate < end; ++predicate) {
        total.by_predicate[predicate].triples += cells_[predicate].use.triples;
        total.by_predicate[predicate].vertices += cells_[predicate].use.vertices;
      }
    });
  }

 private:
  struct Cell {
    std::uint64_t of_vertex = 0;  // 0 between vertices
    PredicateUse use;
  };

  HugeVector<Cell> cells_;  // by predicate
  std::vector<PredicateId> distinct_;
  EndUse use_;  // without the predicates
};

// `make_visitor` gives each range a function to call with the distinct predicates of each of its vertices.
EndUse count_end(const Adjacency& edges, PackedColumn predicate_of, std::size_t predicates, auto make_visitor) {
  PerThread<EndCounter> counters;
  parallel_vertices(edges, [&, edges](std::uint64_t begin, std::uint64_t end) {
    EndCounter& counter = counters.local();
    counter.expect(predicates);
    auto visit = make_visitor();
    for (std::uint64_t vertex = begin; vertex < end; ++vertex) {
      if (edges.degree(vertex) != 0) visit(counter.count(edges, predicate_of, vertex));
    }
  });
  EndUse total;
  total.by_predicate.resize(predicates);
  counters.for_each([&](const EndCounter& counter) { counter.add_to(total); });
  return total;
}

}  // namespace

PredicateCensus count_predicate_use(const GraphView& graph) {
  const std::size_t predicates = graph.predicate_terms().size();
  PredicateCensus census;
  Tally<ListKey> lists;
  census.subjects = count_end(graph.adjacency(), graph.edge_predicates(), predicates, [&] {
    return [&subjects = lists.of_this_thread()](std::span<const PredicateId> list) {
      ListKey key{};
      for (const PredicateId& predicate : list) {
        const XXH128_hash_t hash = hash128(bytes_of(std::span(&predicate, 1)));
        key = {key[0] + hash.low64, key[1] + hash.high64};
      }
      ++subjects[key];
    };
  });
  for (const auto& [list, subjects] : lists.totals()) census.predicate_lists.add(subjects);

  const OwnedAdjacency arriving = labels_by_target(graph.adjacency(), graph.edge_predicates());
  census.objects = count_end(arriving.view(), arriving.view().targets_as_column(), predicates,
                             [] { return [](std::span<const PredicateId> /*list*/) {}; });
  return census;
}

std::vector<std::pair<PredicateId, std::uint64_t>> commonest_predicates(const PredicateCensus& census) {
  std::vector<std::pair<PredicateId, std::uint64_t>> used;
  for (const PredicateUse& use : census.subjects.by_predicate) {
    if (use.triples != 0) used.emplace_back(&use - census.subjects.by_predicate.data(), use.triples);
  }
  return largest_first(std::move(used));
}

}  // namespace lodgraph
