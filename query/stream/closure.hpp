// Triples that expire, with all that follows from them.
//
// A fact expires at the latest, over its proofs, of the earliest expiry among the premises (Barbieri et al.,
// ESWC 2010). So expiring only drops facts, and derives nothing again. A fact that comes, or stays longer, is
// joined with what is there. Those that stay longest go first, which as in a search for widest paths settles
// each fact once.
//
// A transitive property is closed linearly: a fact is extended by one step at a time, where a step is a fact
// that transitivity did not give. If the rules have anchors for it, only the facts that have one are kept.
#pragma once

#include "query/stream/expiring_graph.hpp"
#include "query/stream/rules.hpp"

namespace lodgraph::query {

class Closure {
 public:
  // `background` is closed, never expires, and may be null. It gives premises, but is no
  // part of the triples: each of those has a proof with at least one that was added here.
  Closure(const Rules& rules, const LiveGraph* background) : rules_(rules), background_(background) {}

  void add(const Triple& triple, Time expiry);
  // The additions, and what follows from them, are among the facts only after this.
  void settle();
  void expire_until(Time close);

  [[nodiscard]] const ExpiringGraph& facts() const { return facts_; }

 private:
  struct News {
    ExpiringGraph::Number number;
    bool is_step;
  };
  struct Candidate {
    Triple triple;
    Time expiry;
    const Rules::OfProperty* rules;  // null if it is no premise
    bool is_step;
  };
  using OnEnd = FunctionRef<void(TermId, Time)>;

  void propose(const Triple& triple, Time expiry);
  void hold(const Candidate& candidate);
  void look_ahead(const Candidate& candidate);
  void admit_held();
  void imply(Rules::Link link, TermId from, TermId to, Time expiry);
  void extend(const Triple& triple, Time expiry, const Rules::OfProperty& rules, bool is_step);
  void follow_step(const Triple& step, Time expiry);
  void follow_fact(const Triple& fact, Time expiry);
  void follow_chain(const Rules::Chain& chain, std::size_t place, const Triple& fact, Time expiry);
  void for_each_neighbour(const ExpiringGraph& graph, Rules::Link link, TermId vertex, Time expiry,
                          auto visit) const;
  void for_each_end(std::span<const Rules::Link> links, bool is_forward, TermId vertex, Time expiry,
                    OnEnd visit) const;

  const Rules& rules_;
  const LiveGraph* background_;
  ExpiringGraph facts_;
  ExpiringGraph steps_;
  std::vector<Candidate> held_;  // to be admitted together
  LiveGraph::Lookahead lookahead_;
  std::map<Time, std::vector<News>> agenda_;  // by expiry
  std::size_t unsettled_ = 0;                 // additions
};

}  // namespace lodgraph::query
