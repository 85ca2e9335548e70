#include "graph/subset_graph.hpp"

#include <utility>

#include "graph/graph_builder.hpp"
#include "runtime/memory.hpp"
#include "runtime/pipeline.hpp"

namespace lodgraph {
namespace {

constexpr std::uint64_t edges_per_piece = std::uint64_t{1} << 17;
constexpr std::uint64_t terms_per_run = 4096;

// Calls visit(source, predicate, target) for the chosen edges of a range.
void for_each_chosen(const GraphView& graph, const EdgeSet& chosen, std::uint64_t begin, std::uint64_t end,
                     auto visit) {
  const Adjacency edges = graph.adjacency();
  const PackedColumn predicate_of = graph.edge_predicates();
  std::uint64_t source = edges.source_of(begin);
  chosen.for_each(begin, end, [&](std::uint64_t edge) {
    while (edges.offsets[source + 1] <= edge) ++source;
    visit(source, predicate_of[edge], edges.targets[edge]);
  });
}

// A pipeline over the ranges of so many items. `work` is parallel, and `in_turn` ordered.
void in_pieces(std::uint64_t count, std::uint64_t piece, auto work,
               const std::function<void(std::size_t)>& in_turn, const Pause& pause = {}) {
  std::vector<std::uint64_t> starts(pipeline_slots());
  std::uint64_t next = 0;
  run_pipeline([&](std::size_t slot) { return (starts[slot] = std::exchange(next, next + piece)) < count; },
               {parallel_stage(
                    [&](std::size_t slot) { work(slot, starts[slot], std::min(count, starts[slot] + piece)); }),
                ordered_stage(in_turn)},
               pause);
}

// Returns the new id of each old one.
LargeArray<VertexId> copy_terms(const TermList& all, const VertexSet& used,
                                const std::function<void(const TermRun&)>& add) {
  const LargeArray<VertexId> members = used.members();
  const TermList terms = all.only(members);
  std::vector<TermRun> runs(pipeline_slots());
  const auto spell = [&](std::size_t slot, std::uint64_t begin, std::uint64_t end) {
    runs[slot].restart(begin);
    terms.for_each(begin, end, [&](std::uint64_t /*id*/, std::string_view term) { runs[slot].add(term); });
  };
  in_pieces(terms.size(), terms_per_run, spell, [&](std::size_t slot) { add(runs[slot]); });
  return places_in(members, all.size());
}

}  // namespace

void write_subset_graph(const GraphView& graph, const EdgeSet& edges, Provenance provenance, const File& out,
                        Reporter& reporter) {
  const std::uint64_t edge_count = graph.adjacency().edge_count;
  VertexSet vertices(graph.vertex_terms().size());
  VertexSet predicates(graph.predicate_terms().size());
  (void)graph.edge_predicates();  // whose first use must be on one thread
  const auto mark = [&](std::uint64_t begin, std::uint64_t end) {
    for_each_chosen(graph, edges, begin, end,
                    [&](std::uint64_t source, std::uint64_t predicate, VertexId target) {
                      vertices.insert_atomically(source);
                      vertices.insert_atomically(target);
                      predicates.insert_atomically(predicate);
                    });
  };
  parallel_ranges(edge_count, mark, edges_per_piece);

  GraphBuilder builder(out);
  const LargeArray<VertexId> vertex_ids =
      copy_terms(graph.vertex_terms(), vertices, [&](const TermRun& run) { builder.add_vertices(run); });
  const LargeArray<VertexId> predicate_ids =
      copy_terms(graph.predicate_terms(), predicates, [&](const TermRun& run) { builder.add_predicates(run); });
  const auto copy = [&](std::size_t /*slot*/, std::uint64_t begin, std::uint64_t end) {
    EdgeStore::Lane& lane = builder.edges().lane_of_this_thread();
    for_each_chosen(graph, edges, begin, end,
                    [&](std::uint64_t source, std::uint64_t predicate, VertexId target) {
                      lane.add({vertex_ids[source], vertex_ids[target], predicate_ids[predicate]});
                    });
  };
  const auto is_full = [before = Pages::in_memory()] {
    return Pages::in_memory() > before + table_memory() / 2;
  };
  in_pieces(edge_count, edges_per_piece, copy, [](std::size_t /*slot*/) {},
            {is_full, [&] { builder.edges().spill(); }});
  provenance.counts.statements = edges.size();
  builder.finish(provenance, reporter);
}

}  // namespace lodgraph
