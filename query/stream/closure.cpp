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
  hold({triple, expiry, rules != nullptr && rules->is_transitive, rules != nullptr});
}

void Closure::hold(const Candidate& candidate) {
  constexpr std::size_t most_held = 256;
  held_.push_back(candidate);
  if (held_.size() == most_held) admit_held();
}

// A large window is far from the cache. Each pass asks for what the next will read, so many reads overlap.
void Closure::prefetch_held() const {
  const LiveGraph& facts = facts_.triples();
  const LiveGraph& steps = steps_.triples();
  for (const Candidate& one : held_) {
    facts.prefetch_triple(one.triple);
    if (one.is_step) steps.prefetch_triple(one.triple);
    if (one.is_premise) steps.prefetch_vertex(one.triple[0]);
  }
  for (const std::size_t depth : {0, 1}) {
    for (const Candidate& one : held_) {
      if (!one.is_premise) continue;
      facts.prefetch_edges(one.triple[0], depth);
      facts.prefetch_edges(one.triple[2], depth);
      steps.prefetch_edges(one.triple[one.is_step ? 2 : 0], depth);
    }
  }
}

void Closure::admit_held() {
  prefetch_held();
  for (const auto& [triple, expiry, is_step, is_premise] : held_) {
    const auto number = (is_step ? steps_ : facts_).keep_until(triple, expiry);
    if (number && is_premise) agenda_[expiry].push_back({*number, is_step});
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
  const std::size_t place = link.is_inverse ? 2 : 0;
  graph.triples().for_each_edge(link.property, place, vertex, [&](LiveGraph::Number number) {
    visit(graph.triples()[number][2 - place], std::min(expiry, graph.expiry_of(number)));
  });
  if (background_ == nullptr) return;
  background_->for_each_edge(link.property, place, vertex, [&](LiveGraph::Number number) {
    visit((*background_)[number][2 - place], expiry);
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
  const bool is_inverse = links[place].is_inverse;
  for_each_end(links.first(place), false, fact[is_inverse ? 2 : 0], expiry,
               [&](TermId start, Time start_expiry) {
                 for_each_end(links.subspan(place + 1), true, fact[is_inverse ? 0 : 2], start_expiry,
                              [&](TermId end, Time until) { imply(chain.implied, start, end, until); });
               });
}

void Closure::follow_step(const Triple& step, Time expiry) {
  propose_by_transitivity(step, expiry);
  for_each_neighbour(facts_, {step[1], false}, step[2], expiry, [&](TermId end, Time until) {
    propose_by_transitivity({step[0], step[1], end}, until);
  });
  for (const Rules::Link link : rules_.of_property(step[1])->transitive_superproperties)
    imply(link, step[0], step[2], expiry);
}

void Closure::follow_fact(const Triple& fact, Time expiry) {
  const Rules::OfProperty& rules = *rules_.of_property(fact[1]);
  const Rules::Link has_type{rules_.type(), false};
  if (rules.is_transitive)
    for_each_neighbour(steps_, {fact[1], true}, fact[0], expiry, [&](TermId start, Time until) {
      propose_by_transitivity({start, fact[1], fact[2]}, until);
    });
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
