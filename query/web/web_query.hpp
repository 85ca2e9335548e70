// SPARQL on the web, in rounds. A round evaluates the query on what is there, and notes each subject and object
// that a pattern is asked with. Those are then looked up at once. A round that notes nothing new has the
// answer.
#pragma once

#include <deque>

#include "query/evaluate/evaluator.hpp"
#include "query/web/web_graph.hpp"

namespace lodgraph::query {

class WebDataset {
 public:
  // Looks up all that the query needs.
  WebDataset(const Query& query, WebGraph& web, Terms& terms);
  WebDataset(const WebDataset&) = delete;
  WebDataset& operator=(const WebDataset&) = delete;

  // Each document is a named graph, and their union is the default one.
  [[nodiscard]] const Graphs& graphs() const { return graphs_; }

 private:
  class View : public TripleSource {
   public:
    View(WebDataset& dataset, const WebGraph::Document* document) : dataset_(dataset), document_(document) {}

    bool match(const Triple& pattern, OnTriple visit) const override;
    [[nodiscard]] double estimate(const Triple& pattern) const override;
    void expect(TermId term) const override { dataset_.note(term); }
    bool for_each_node(OnTerm visit) const override { return content().for_each_node(visit); }

   private:
    [[nodiscard]] const LiveGraph& content() const;

    WebDataset& dataset_;
    const WebGraph::Document* document_;  // null for the union
    mutable std::unique_ptr<LiveGraph> own_;
  };

  void note(TermId term);

  WebGraph& web_;
  std::deque<View> views_;
  Graphs graphs_;
  std::size_t fetches_at_once_ = 0;  // how many lookups this round may still make without waiting for its end
};

}  // namespace lodgraph::query
