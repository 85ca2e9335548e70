#include "query/web/web_graph.hpp"

#include "graph/term.hpp"

namespace lodgraph::query {

bool WebGraph::want(TermId term) {
  if (term == unbound || (term < is_seen_.size() && is_seen_[term]) || !is_iri(terms_[term])) return false;
  if (terms_.kept(term) >= is_seen_.size()) is_seen_.resize(2 * term + 1);
  is_seen_[term] = true;
  std::string document(web::document_of(iri_of(terms_[term])));
  if (noted_.contains(document) || !web_.is_worth_asking(document)) return false;
  is_cut_short_ |= noted_.size() == web_.options().max_documents;
  if (is_cut_short_) return false;
  wanted_.push_back(*noted_.insert(std::move(document)).first);
  return true;
}

// The documents are added in the order in which they were wanted, so nothing depends on the speed of a host.
std::size_t WebGraph::fetch() {
  const std::vector<std::string> wanted = std::exchange(wanted_, {});
  std::vector<std::optional<web::Lookup>> arrived(wanted.size());
  std::size_t next = 0;
  std::mutex mutex;
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    web_.look_up(wanted[index], 0, [&, index](web::Lookup lookup) {
      const std::scoped_lock lock(mutex);
      arrived[index] = std::move(lookup);
      for (; next < arrived.size() && arrived[next]; ++next) {
        for (const web::SharedDocument& document :
             std::exchange(arrived[next], {}).value_or(web::Lookup()).documents)
          add(*document);
      }
    });
  }
  web_.finish();
  return wanted.size();
}

void WebGraph::explore(std::span<const TermId> terms) {
  for (const TermId term : terms) want(term);
  fetch();
}

void WebGraph::add(const web::WebDocument& document) {
  if (document.statements == 0 || !added_.insert(document.iri).second) return;
  const auto id_of = [&](std::string_view term) { return terms_.kept(terms_.id_of(term)); };
  Document& added = documents_.emplace_back(Document{id_of('<' + document.iri + '>'), {}});
  added.triples.reserve(document.statements);
  document.for_each_triple([&](const Quad& triple) {
    triples_.insert(added.triples.emplace_back(
        Triple{id_of(triple.subject), id_of(triple.predicate), id_of(triple.object)}));
  });
}

}  // namespace lodgraph::query
