#include "query/stream/window_graphs.hpp"

#include "graph/graph_builder.hpp"

namespace lodgraph::query {
namespace {

// Numbers terms in the order in which they come.
class Renumbering {
 public:
  explicit Renumbering(const StreamTerms& terms) : terms_(terms), successors_(terms.bound()) {}

  VertexId operator()(TermId term) {
    if (successors_[term] == 0) {
      run_.add(terms_.term(term));
      successors_[term] = static_cast<VertexId>(run_.size());
    }
    return successors_[term] - 1;
  }
  [[nodiscard]] const TermRun& run() const { return run_; }

 private:
  const StreamTerms& terms_;
  LargeArray<VertexId> successors_;
  TermRun run_;
};

}  // namespace

void WindowGraphs::add(std::size_t /*window*/, std::span<const Triple> triples, const Stay& stay) {
  events_[stay].append_range(triples);
  has_changed_ |= stay.enters <= close_;
}

void WindowGraphs::advance_to(Time close) {
  const auto entering = events_.upper_bound({close_, never});
  has_changed_ |= entering != events_.end() && entering->first.enters <= close;
  close_ = close;
  for (; !events_.empty() && events_.begin()->first.leaves <= close; has_changed_ = true)
    events_.erase(events_.begin());
}

void WindowGraphs::write_graph(const File& out) const {
  GraphBuilder builder(out);
  EdgeStore::Lane& edges = builder.edges().lane_of_this_thread();
  Renumbering vertex(terms_);
  Renumbering predicate(terms_);
  Provenance provenance;
  for (const auto& [stay, triples] : events_) {
    if (stay.enters > close_) break;
    for (const Triple& triple : triples)
      edges.add({vertex(triple[0]), vertex(triple[2]), predicate(triple[1])});
    provenance.counts.statements += triples.size();
  }
  builder.add_vertices(vertex.run());
  builder.add_predicates(predicate.run());
  Reporter silent;
  builder.finish(provenance, silent);
}

bool WindowGraphs::answer(Time close) {
  if (!std::exchange(has_changed_, false)) return visit_(close, nullptr), false;
  const File file = File::in_memory();
  write_graph(file);
  const PreparedGraph graph(file);
  visit_(close, &graph);
  return false;
}

}  // namespace lodgraph::query
