#include "query/web/web_query.hpp"

namespace lodgraph::query {

const LiveGraph& WebDataset::View::content() const {
  if (document_ == nullptr) return dataset_.web_.triples();
  if (!own_) {
    own_ = std::make_unique<LiveGraph>();
    for (const Triple& triple : document_->triples) own_->insert(triple);
  }
  return *own_;
}

bool WebDataset::View::match(const Triple& pattern, OnTriple visit) const {
  dataset_.note(pattern[0]);
  dataset_.note(pattern[2]);
  return content().match(pattern, visit);
}

// The same in every round. A document describes its subjects, and seldom says what links to them, so a pattern
// whose subject is known comes first. One with neither end known can look nothing up.
double WebDataset::View::estimate(const Triple& pattern) const {
  const bool has_subject = pattern[0] != unbound;
  const bool has_object = pattern[2] != unbound;
  return has_subject ? (has_object ? 0.5 : 2) : has_object ? 1e3 : 1e9;
}

void WebDataset::note(TermId term) {
  if (!web_.want(term) || fetches_at_once_ == 0) return;
  --fetches_at_once_;
  web_.fetch();
}

// A chain of n documents would take n rounds, each longer than the last. So while rounds end with a single
// lookup, each may make twice as many as the one before on its way.
WebDataset::WebDataset(const Query& query, WebGraph& web, Terms& terms) : web_(web) {
  graphs_.unnamed = &views_.emplace_back(*this, nullptr);
  if (!query.graph_names.empty()) {  // which matches nothing before there is a graph
    for (const std::uint32_t node : query.nodes) web.want(terms.id_of(query.constants[node]));
  }
  web.fetch();
  for (std::size_t allowance = 0;;) {
    const std::size_t known = web.documents().size();
    while (!query.graph_names.empty() && graphs_.named.size() < known) {
      const WebGraph::Document& document = web.documents()[graphs_.named.size()];
      graphs_.named.emplace_back(document.name, &views_.emplace_back(*this, &document));
    }
    fetches_at_once_ = allowance;
    Evaluator(query, graphs_, terms).for_each_row([&](Row /*any*/) { return query.form != Query::Form::ask; });
    allowance = web.fetch() == 1 ? 2 * allowance + 1 : 0;
    if (web.documents().size() == known) break;
  }
  fetches_at_once_ = 0;
}

}  // namespace lodgraph::query
