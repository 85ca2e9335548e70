#include "measures/rdf/classes.hpp"

#include <utility>

#include "graph/vocabulary.hpp"
#include "measures/kernels/edge_loops.hpp"
#include "runtime/tally.hpp"

namespace lodgraph {
namespace {

class Typing {
 public:
  explicit Typing(const GraphView& graph)
      : edges_(graph.adjacency()),
        predicate_of_(graph.edge_predicates()),
        type_(graph.predicate_terms().find(rdf_type_term).value_or(UINT64_MAX)) {}

  [[nodiscard]] const Adjacency& edges() const { return edges_; }

  // Each class once, even if duplicates were kept.
  void for_each_class(std::uint64_t vertex, auto visit) const {
    std::uint64_t last = UINT64_MAX;
    for (std::uint64_t edge = edges_.offsets[vertex], end = edges_.offsets[vertex + 1]; edge < end; ++edge) {
      if (predicate_of_[edge] == type_ && std::exchange(last, edges_.targets[edge]) != edges_.targets[edge])
        visit(edges_.targets[edge]);
    }
  }

  void for_each_other_edge(std::uint64_t vertex, auto visit) const {
    for (std::uint64_t edge = edges_.offsets[vertex], end = edges_.offsets[vertex + 1]; edge < end; ++edge) {
      if (predicate_of_[edge] != type_)
        visit(static_cast<PredicateId>(predicate_of_[edge]), edges_.targets[edge]);
    }
  }

 private:
  Adjacency edges_;
  PackedColumn predicate_of_;
  std::uint64_t type_;
};

// No pattern of a class can have more triples than its instances have with typed objects. The largest first.
std::vector<std::pair<VertexId, std::uint64_t>> pattern_bounds(const Typing& typing,
                                                               const Adjacency& classes_of,
                                                               const VertexSet& typed) {
  Tally<VertexId> bounds;
  parallel_vertices(typing.edges(), [&](std::uint64_t begin, std::uint64_t end) {
    auto& of_class = bounds.of_this_thread();
    for (std::uint64_t subject = begin; subject < end; ++subject) {
      if (!typed.contains(subject)) continue;
      std::uint64_t triples = 0;
      typing.for_each_other_edge(subject, [&](PredicateId /*predicate*/, VertexId object) {
        triples += typed.contains(object) ? 1 : 0;
      });
      for (const VertexId type : classes_of.neighbours(subject)) of_class[type] += triples;
    }
  });
  return largest_first(bounds.totals());
}

}  // namespace

ClassCensus count_classes(const GraphView& graph) {
  const Typing typing(graph);
  Tally<VertexId> instances;
  const std::uint64_t typed =
      sum_vertices(graph.adjacency(), [&, typing](std::uint64_t begin, std::uint64_t end) {
        auto& of_class = instances.of_this_thread();
        std::uint64_t count = 0;
        for (std::uint64_t subject = begin; subject < end; ++subject) {
          bool is_typed = false;
          typing.for_each_class(subject, [&](VertexId type) {
            ++of_class[type];
            is_typed = true;
          });
          count += is_typed ? 1 : 0;
        }
        return count;
      });
  return {largest_first(instances.totals()), typed};
}

// One subject class at a time, which keeps the table of counts small, until the rest cannot make the list.
std::vector<std::pair<Pattern, std::uint64_t>> commonest_patterns(const GraphView& graph, std::size_t limit) {
  const Typing typing(graph);
  const OwnedAdjacency types =
      collect_adjacency(graph.adjacency().vertex_count,
                        [typing](std::uint64_t vertex, auto add) { typing.for_each_class(vertex, add); });
  const Adjacency& classes_of = types.view();
  const OwnedAdjacency instances = reversed(classes_of);
  const VertexSet typed = VertexSet::where(
      classes_of.vertex_count, [&](std::uint64_t vertex) { return classes_of.degree(vertex) != 0; });

  std::vector<std::pair<Pattern, std::uint64_t>> best;
  for (const auto& entry : pattern_bounds(typing, classes_of, typed)) {
    if (entry.second == 0 || (best.size() == limit && entry.second < best.back().second)) break;
    const std::span<const VertexId> subjects = instances.view().neighbours(entry.first);
    Tally<Pattern> tally;
    const auto count = [&](std::size_t begin, std::size_t end) {
      std::vector<PredicateId> predicates;
      std::vector<VertexId> objects;  // listed first, so that their classes can be fetched ahead
      for (const VertexId subject : subjects.subspan(begin, end - begin)) {
        typing.for_each_other_edge(subject, [&](PredicateId predicate, VertexId object) {
          if (!typed.contains(object)) return;
          predicates.push_back(predicate);
          objects.push_back(object);
        });
      }
      auto& triples = tally.of_this_thread();
      for (std::size_t i = 0; i < objects.size(); ++i) {
        prefetch_neighbours(classes_of, std::span(objects).subspan(i));
        for (const VertexId type : classes_of.neighbours(objects[i]))
          ++triples[{entry.first, predicates[i], type}];
      }
    };
    parallel_ranges(subjects.size(), count, 1024);
    best.append_range(tally.totals());
    best = largest_first(std::move(best), limit);
  }
  return best;
}

}  // namespace lodgraph
