#include "query/walk/labels.hpp"

#include "graph/term.hpp"
#include "prepare/rdf/terms.hpp"

namespace lodgraph::query {

Labeller::Labeller(const TripleSource& graph, Terms& terms, const std::vector<std::string>& predicates,
                   std::string_view language)
    : graph_(graph), terms_(terms), language_(to_lower(language)) {
  const std::vector<std::string> usual{"rdfs:label",  "skos:prefLabel",          "foaf:name",
                                       "schema:name", "https://schema.org/name", "dcterms:title",
                                       "dc:title"};
  for (const std::string& predicate : predicates.empty() ? usual : predicates)
    predicates_.push_back(terms.id_of(term_of_typed_iri(predicate)));
  // A graph that makes its lists on first use then has them, and any thread may ask.
  for (const TermId predicate : predicates_)
    graph.match({predicate, predicate, unbound}, [](const Triple& /*any*/) { return false; });
}

std::optional<std::string> Labeller::label_of(TermId vertex) const {
  if (is_literal(terms_[vertex])) return value_of_term(terms_[vertex]);
  using Rank = std::tuple<bool, std::size_t, bool, std::string_view>;
  std::optional<Rank> best;
  for (std::size_t place = 0; place < predicates_.size(); ++place) {
    graph_.match({vertex, predicates_[place], unbound}, [&](const Triple& triple) {
      const std::string_view label = terms_[triple[2]];
      if (!is_literal(label)) return true;
      const std::string_view language = parts_of_literal(label).language;
      const bool is_wanted = language == language_ || language.starts_with(language_ + '-');
      const Rank rank{!is_wanted && !language.empty(), place, !is_wanted, label};
      best = std::min(rank, best.value_or(rank));
      return true;
    });
  }
  return best ? std::optional(value_of_term(std::get<3>(*best))) : std::nullopt;
}

}  // namespace lodgraph::query
