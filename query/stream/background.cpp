#include "query/stream/background.hpp"

#include "query/store/memory_graph.hpp"

namespace lodgraph::query {

Background::Background(const StaticData& data, const Rules& rules, StreamTerms& terms, Reporter& reporter)
    : dataset_(data.dataset) {
  const auto graph_called = [&](TermId name) -> Closure& {
    return graphs_.try_emplace(name, rules, nullptr).first->second;
  };
  for (const StaticFile& file : data.files) {
    const TermId own_name = file.graph.empty() ? unbound : terms.id_of(file.graph);
    read_quads(
        file.request, std::to_string(&file - data.files.data()), reporter,
        [&](std::string_view term) { return terms.id_of(term); },
        [&](const Triple& triple, TermId graph) {
          graph_called(graph == unbound ? own_name : graph).add(triple, never);
        });
  }
  for (const Triple& pattern : dataset_ == nullptr ? std::span<const Triple>() : rules.premises())
    dataset_->match(pattern,
                    [&](const Triple& triple) { return graph_called(unbound).add(triple, never), true; });
  for (auto& [name, graph] : graphs_) graph.settle();
}

const LiveGraph* Background::premises() const {
  const auto found = graphs_.find(unbound);
  return found == graphs_.end() ? nullptr : &found->second.facts().triples();
}

void Background::add_default_graph_to(GraphUnion& graphs) const {
  if (dataset_ != nullptr) graphs.add(*dataset_);
  if (premises() != nullptr) graphs.add(*premises());
}

decltype(Graphs::named) Background::named_graphs() const {
  decltype(Graphs::named) named;
  for (const auto& [name, graph] : graphs_) {
    if (name != unbound) named.emplace_back(name, &graph.facts().triples());
  }
  return named;
}

}  // namespace lodgraph::query
