#include "query/stream/closure.hpp"

namespace lodgraph::query {

// What is new is followed while it is still in the cache.
void Closure::add(const Triple& triple, Time expiry) {
  constexpr std::size_t most_unsettled = 256;
  propose(triple, expiry);
  if (++unsettled_ == most_unsettled) settle();
}

void Closure::propose(const Triple& triple, Time expiry) {
  const Rules::OfProperty* const rules = rules_.of_property(triple[1]);
  hold({triple, expiry, rules, rules != nullptr && rules->is_transitive});
}

void Closure::hold(const Candidate& candidate) {
  constexpr std::size_t most_held = 256;
  held_.push_back(candidate);
  if (held_.size() == most_held) admit_held();
}

// A large window is far from the cache. This asks for the lists that admitting and following it read first.
void Closure::look_ahead(const Candidate& candidate) {
  const LiveGraph& facts = facts_.triples();
  const LiveGraph& steps = steps_.triples();
  const Triple& triple = candidate.triple;
  if (candidate.rules == nullptr) return facts.prefetch_triple(triple);
  lookahead_.add_triple(candidate.is_step ? steps : facts, triple);
  if (candidate.rules->is_transitive) {
    const std::size_t place = candidate.rules->joining_place(candidate.is_step);
    lookahead_.add_edges(candidate.is_step ? facts : steps, triple[1], 2 - place, triple[place]);
    if (candidate.is_step) return;
  }
  for (const auto& [chain, place] : candidate.rules->places_in_chains) {
    const std::vector<Rules::Link>& links = chain->links;
    const auto add_neighbour = [&](Rules::Link link, std::size_t its_place, std::size_t own_place) {
      lookahead_.add_edges(facts, link.property, its_place, triple[own_place]);
    };
    if (place != 0) add_neighbour(links[place - 1], links[place - 1].end(), links[place].start());
    if (place + 1 != links.size())
      add_neighbour(links[place + 1], links[place + 1].start(), links[place].end());
  }
}

void Closure::admit_held() {
  for (const Candidate& candidate : held_) look_ahead(candidate);
  lookahead_.fetch();
  for (const auto& [triple, expiry, rules, is_step] : held_) {
    const auto number = (is_step ? steps_ : facts_).keep_until(triple, expiry);
    if (number && rules != nullptr) agenda_[expiry].push_back({*number, is_step});
  }
  held_.clear();
}

// A literal can be no subject.
void Closure::imply(Rules::Link link, TermId from, TermId to, Time expiry) {
  if (link.is_inverse) std::swap(from, to);
  if (!rules_.is_literal(from)) propose({from, link.property, to}, expiry);
}

void Closure::for_each_neighbour(const ExpiringGraph& graph, Rules::Link link, TermId vertex, Time expiry,
                                 auto visit) const {
  graph.triples().for_each_edge(link.property, link.start(), vertex, [&](LiveGraph::Number number) {
    visit(graph.triples()[number][link.end()], std::min(expiry, graph.expiry_of(number)));
  });
  if (background_ == nullptr) return;
  background_->for_each_edge(link.property, link.start(), vertex, [&](LiveGraph::Number number) {
    visit((*background_)[number][link.end()], expiry);
  });
}

void Closure::for_each_end(std::span<const Rules::Link> links, bool is_forward, TermId vertex, Time expiry,
                           OnEnd visit) const {
  if (links.empty()) return visit(vertex, expiry);
  const Rules::Link link = is_forward ? links.front() : links.back();
  for_each_neighbour(
      facts_, {link.property, link.is_inverse == is_forward}, vertex, expiry, [&](TermId next, Time until) {
        for_each_end(links.subspan(is_forward ? 1 : 0, links.size() - 1), is_forward, next, until, visit);
      });
}

void Closure::follow_chain(const Rules::Chain& chain, std::size_t place, const Triple& fact, Time expiry) {
  const std::span<const Rules::Link> links = chain.links;
  for_each_end(links.first(place), false, fact[links[place].start()], expiry,
               [&](TermId start, Time start_expiry) {
                 for_each_end(links.subspan(place + 1), true, fact[links[place].end()], start_expiry,
                              [&](TermId end, Time until) { imply(chain.implied, start, end, until); });
               });
}

// Joins a step with the facts, or a fact with the steps.
void Closure::extend(const Triple& triple, Time expiry, const Rules::OfProperty& rules, bool is_step) {
  const std::size_t place = rules.joining_place(is_step);
  for_each_neighbour(is_step ? facts_ : steps_, {triple[1], place == 0}, triple[place], expiry,
                     [&](TermId far, Time until) {
                       Triple longer = triple;
                       longer.at(place) = far;
                       if (rules.matters(longer)) hold({longer, until, &rules, false});
                     });
}

void Closure::follow_step(const Triple& step, Time expiry) {
  const Rules::OfProperty& rules = *rules_.of_property(step[1]);
  if (rules.matters(step)) hold({step, expiry, &rules, false});
  extend(step, expiry, rules, true);
  for (const Rules::Link link : rules.transitive_superproperties) imply(link, step[0], step[2], expiry);
}

void Closure::follow_fact(const Triple& fact, Time expiry) {
  const Rules::OfProperty& rules = *rules_.of_property(fact[1]);
  const Rules::Link has_type{rules_.type(), false};
  if (rules.is_transitive) extend(fact, expiry, rules, false);
  for (const Rules::Link link : rules.superproperties) imply(link, fact[0], fact[2], expiry);
  for (const TermId type : rules.domains) imply(has_type, fact[0], type, expiry);
  for (const TermId type : rules.ranges) imply(has_type, fact[2], type, expiry);
  for (const auto& [chain, place] : rules.places_in_chains) follow_chain(*chain, place, fact, expiry);
  if (fact[1] != rules_.type()) return;
  for (const TermId type : rules_.superclasses_of(fact[2])) imply(has_type, fact[0], type, expiry);
}

void Closure::settle() {
  unsettled_ = 0;
  for (admit_held(); !agenda_.empty(); admit_held()) {
    const auto latest = agenda_.extract(std::prev(agenda_.end()));
    for (const auto [number, is_step] : latest.mapped()) {
      const ExpiringGraph& graph = is_step ? steps_ : facts_;
      if (graph.expiry_of(number) != latest.key()) continue;  // it has been followed with a later one
      const Triple triple = graph.triples()[number];
      is_step ? follow_step(triple, latest.key()) : follow_fact(triple, latest.key());
    }
  }
}

void Closure::expire_until(Time close) {
  settle();
  facts_.expire_until(close);
  steps_.expire_until(close);
}

}  // namespace lodgraph::query
