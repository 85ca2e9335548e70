#include "query/stream/rules.hpp"

#include "graph/vocabulary.hpp"

namespace lodgraph::query {
namespace {

bool is_transitivity(const Axioms::Chain& chain) {
  return chain.steps.size() == 2 && std::ranges::all_of(chain.steps, [&](const PropertyExpression& step) {
           return step.property == chain.implied.property && step.is_inverse == chain.implied.is_inverse;
         });
}

// The constants that the query has at this place of its patterns of the property. None if any has a variable.
std::vector<TermId> constants_at(std::size_t place, TermId property, const Query& query, StreamTerms& terms) {
  std::vector<TermId> constants;
  for (const auto& [slots] : query.reads) {
    if (query.constants[slots[1].index] != terms.term(property)) continue;
    if (slots.at(place).is_variable) return {};
    constants.push_back(terms.id_of(query.constants[slots.at(place).index]));
  }
  std::ranges::sort(constants);
  return constants;
}

}  // namespace

Rules::Rules(const Axioms& axioms, StreamTerms& terms) : terms_(terms), type_(terms.id_of(rdf_type_term)) {
  const auto link_of = [&](const PropertyExpression& step) {
    return Link{terms.id_of(step.property), step.is_inverse};
  };
  for (const Axioms::Chain& axiom : axioms.chains) {
    if (is_transitivity(axiom)) properties_[link_of(axiom.implied).property].is_transitive = true;
  }
  for (const Axioms::Chain& axiom : axioms.chains) {
    const Link implied = link_of(axiom.implied);
    if (axiom.steps.size() == 1) {
      const Link part = link_of(axiom.steps.front());
      const bool implies_transitive =
          of_property(implied.property) != nullptr && of_property(implied.property)->is_transitive;
      OfProperty& rules = properties_[part.property];
      (rules.is_transitive && implies_transitive ? rules.transitive_superproperties : rules.superproperties)
          .push_back({implied.property, implied.is_inverse != part.is_inverse});
    } else if (!is_transitivity(axiom)) {
      Chain& chain = chains_.emplace_back(Chain{{}, implied});
      for (const PropertyExpression& step : axiom.steps) {
        properties_[link_of(step).property].places_in_chains.emplace_back(&chain, chain.links.size());
        chain.links.push_back(link_of(step));
      }
    }
  }
  for (const auto& [property, type] : axioms.domains) {
    OfProperty& rules = properties_[link_of(property).property];
    (property.is_inverse ? rules.ranges : rules.domains).push_back(terms.id_of(type));
  }
  for (const auto& [part, whole] : axioms.subclasses)
    superclasses_[terms.id_of(part)].push_back(terms.id_of(whole));

  for (const auto& [property, rules] : properties_) premises_.push_back({unbound, property, unbound});
  for (const auto& [type, wholes] : superclasses_) premises_.push_back({unbound, type_, type});
  if (!superclasses_.empty()) properties_.try_emplace(type_);
}

// All that a few vertices reach grows with the window, and all that every vertex reaches with its square.
Rules::Rules(const Axioms& axioms, StreamTerms& terms, const Query& query) : Rules(axioms, terms) {
  if (query.may_match_any_predicate) return;
  for (auto entry = properties_.begin(); entry != properties_.end(); ++entry) {
    OfProperty& rules = entry.value();
    const bool is_premise = entry.key() == type_ || !rules.superproperties.empty() || !rules.domains.empty() ||
                            !rules.ranges.empty() || !rules.places_in_chains.empty();
    if (!rules.is_transitive || is_premise) continue;
    rules.anchor_place = constants_at(0, entry.key(), query, terms).empty() ? 2 : 0;
    rules.anchors = constants_at(rules.anchor_place, entry.key(), query, terms);
  }
}

std::span<const TermId> Rules::superclasses_of(TermId type) const {
  const auto found = superclasses_.find(type);
  return found == superclasses_.end() ? std::span<const TermId>() : found->second;
}

}  // namespace lodgraph::query
