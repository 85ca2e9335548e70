#include "query/store/memory_graph.hpp"

#include <algorithm>
#include <utility>

#include "graph/term.hpp"

namespace lodgraph::query {
namespace {

Triple turned(const Triple& triple, std::size_t turn) {
  return {triple[turn % 3], triple[(turn + 1) % 3], triple[(turn + 2) % 3]};
}

}  // namespace

MemoryGraph::MemoryGraph(const std::vector<Triple>& triples) {
  parallel_tasks(turned_.size(), [&](std::size_t turn) {
    std::vector<Triple>& sorted = turned_[turn];
    sorted.reserve(triples.size());
    for (const Triple& triple : triples) sorted.push_back(turned(triple, turn));
    std::ranges::sort(sorted);
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    for (std::size_t i = 0; i < sorted.size(); ++i)
      distinct_[turn] += i == 0 || sorted[i][0] != sorted[i - 1][0] ? 1 : 0;
  });
}

MemoryGraph::Range MemoryGraph::range_of(const Triple& pattern) const {
  std::size_t turn = 0;
  while (turn < 3 && (pattern[turn] == unbound || pattern[(turn + 2) % 3] != unbound)) ++turn;
  const Triple highest = turned(pattern, turn);
  Triple lowest = highest;
  std::ranges::replace(lowest, unbound, 0);
  const std::vector<Triple>& sorted = turned_[turn % 3];
  return {{std::ranges::lower_bound(sorted, lowest), std::ranges::upper_bound(sorted, highest)}, turn};
}

bool MemoryGraph::match(const Triple& pattern, OnTriple visit) const {
  const Range range = range_of(pattern);
  return std::ranges::all_of(range.triples,
                             [&](const Triple& triple) { return visit(turned(triple, 3 - range.turn)); });
}

double MemoryGraph::estimate(const Triple& pattern) const {
  Triple known = pattern;
  std::ranges::replace(known, some_term, unbound);
  auto count = static_cast<double>(range_of(known).triples.size());
  for (std::size_t place = 0; place < 3; ++place)
    count /= pattern[place] == some_term ? std::max(1.0, distinct_[place]) : 1;
  return count;
}

bool MemoryGraph::for_each_node(OnTerm visit) const {
  for (const std::size_t place : {0, 2}) {
    TermId last = unbound;
    for (const Triple& triple : turned_[place]) {
      const bool is_new = std::exchange(last, triple[0]) != triple[0] &&
                          (place == 0 || range_of({last, unbound, unbound}).triples.empty());
      if (is_new && !visit(last)) return false;
    }
  }
  return true;
}

void read_quads(const ReadRequest& request, std::string_view scope, Reporter& reporter,
                FunctionRef<TermId(std::string_view)> id_of, FunctionRef<void(const Triple&, TermId)> visit) {
  StatementReader reader(request, true, reporter, {});
  // The reader gives no label that starts with `f`, a digit and a point.
  const auto scoped_id = [&](std::string_view term) {
    return is_blank_node(term) ? id_of(fmt::format("_:f0.{}.{}", scope, term.substr(2))) : id_of(term);
  };
  const auto add = [&](std::size_t slot) {
    const StatementBatch& batch = reader.batch(slot);
    for (std::size_t i = 0; i < batch.statements.size(); ++i) {
      const auto [subject, predicate, object] = batch.statements[i];
      visit(
          {scoped_id(batch.nodes[subject]), id_of(batch.predicates[predicate]), scoped_id(batch.nodes[object])},
          batch.graphs[i].empty() ? unbound : scoped_id(batch.graphs[i]));
    }
  };
  const ReadCounts counts = reader.read({ordered_stage(add)}, {});
  if (counts.files_read == 0) fail("{}: there is no RDF in it", request.sources.front().path);
}

std::vector<Triple> read_triples(const ReadRequest& request, std::string_view scope, Terms& terms,
                                 Reporter& reporter) {
  std::vector<Triple> triples;
  read_quads(
      request, scope, reporter, [&](std::string_view term) { return terms.id_of(term); },
      [&](const Triple& triple, TermId /*graph*/) { triples.push_back(triple); });
  return triples;
}

}  // namespace lodgraph::query
