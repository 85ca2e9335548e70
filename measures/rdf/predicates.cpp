#include "measures/rdf/predicates.hpp"

#include <utility>
#include "runtime/tally.hpp"

namespace lodgraph {
namespace {

// A set of predicates, as the sum of their 128-bit hashes, which needs no sorting.
using ListKey = std::array<std::uint64_t, 2>;

// One thread's share of one end.
class EndCounter {
 public:
  void expect(std::size_t predicates) {
    of_vertex_.resize(predicates);
    distinct_.resize(predicates + 1);
    use_.by_predicate.resize(predicates);
  }

  // Takes the edges of one vertex, and returns its distinct predicates.
  std::span<const PredicateId> count(const PackedColumn predicate_of, std::uint64_t begin, std::uint64_t end) {
    std::size_t distinct = 0;
    for (std::uint64_t edge = begin; edge < end; ++edge) {
      const auto predicate = static_cast<PredicateId>(predicate_of[edge]);
      distinct_[distinct] = predicate;
      distinct += of_vertex_[predicate]++ == 0 ? 1 : 0;
    }
    const std::span<const PredicateId> predicates(distinct_.data(), distinct);
    for (const PredicateId predicate : predicates) {
      const std::uint64_t triples = std::exchange(of_vertex_[predicate], 0);
      use_.partial.add(triples);
      use_.by_predicate[predicate].triples += triples;
      ++use_.by_predicate[predicate].vertices;
    }
    use_.triples.add(end - begin);
    use_.labelled.add(distinct);
    return predicates;
  }

  void add_to(EndUse& total) const {
    total.triples += use_.triples;
    total.labelled += use_.labelled;
    total.partial += use_.partial;
    parallel_ranges(use_.by_predicate.size(), [&](std::size_t begin, std::size_t end) {
      for (std::size_t predicate = begin; predicate < end; ++predicate) {
        total.by_predicate[predicate].triples += use_.by_predicate[predicate].triples;
        total.by_predicate[predicate].vertices += use_.by_predicate[predicate].vertices;
      }
    });
  }

 private:
  std::vector<std::uint64_t> of_vertex_;  // by predicate; 0 between vertices
  std::vector<PredicateId> distinct_;
  EndUse use_;
};

// `make_visitor` gives each range a function to call with the distinct predicates of each of its vertices.
EndUse count_end(const Adjacency& edges, PackedColumn predicate_of, std::size_t predicates, auto make_visitor) {
  PerThread<EndCounter> counters;
  parallel_vertices(edges, [&, edges](std::uint64_t begin, std::uint64_t end) {
    EndCounter& counter = counters.local();
    counter.expect(predicates);
    auto visit = make_visitor();
    for (std::uint64_t vertex = begin; vertex < end; ++vertex) {
      if (edges.degree(vertex) != 0)
        visit(counter.count(predicate_of, edges.offsets[vertex], edges.offsets[vertex + 1]));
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
  const LargeArray<XXH128_hash_t> hashes =
      tabulate(predicates, [](std::uint64_t predicate) { return hash128(bytes_of(std::span(&predicate, 1))); });
  PredicateCensus census;
  Tally<ListKey> lists;
  census.subjects = count_end(graph.adjacency(), graph.edge_predicates(), predicates, [&] {
    return [&hashes, &subjects = lists.of_this_thread()](std::span<const PredicateId> list) {
      ListKey key{};
      for (const PredicateId predicate : list)
        key = {key[0] + hashes[predicate].low64, key[1] + hashes[predicate].high64};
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
