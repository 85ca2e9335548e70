// The Web of Data as one graph: the union of the documents that have been looked up so far.
#pragma once

#include <deque>
#include <span>
#include <unordered_set>

#include "prepare/crawl/web.hpp"
#include "query/store/live_graph.hpp"
#include "query/terms.hpp"

namespace lodgraph::query {

class WebGraph {
 public:
  struct Document {
    TermId name;
    std::vector<Triple> triples;
  };

  WebGraph(web::Web& web, Terms& terms) : web_(web), terms_(terms) {}

  // Notes the term's document for the next `fetch`. False if it has none, or that was noted before.
  bool want(TermId term);
  // Looks up all that is wanted, at once. Returns how many IRIs that was.
  std::size_t fetch();
  // Both.
  void explore(std::span<const TermId> terms);

  [[nodiscard]] const LiveGraph& triples() const { return triples_; }
  [[nodiscard]] const std::deque<Document>& documents() const { return documents_; }
  // Whether the limit of documents has left some out.
  [[nodiscard]] bool is_cut_short() const { return is_cut_short_; }

 private:
  void add(const web::WebDocument& document);

  web::Web& web_;
  Terms& terms_;
  LiveGraph triples_;
  std::deque<Document> documents_;
  std::vector<bool> is_seen_;  // by term
  std::unordered_set<std::string> noted_;
  std::unordered_set<std::string> added_;
  std::vector<std::string> wanted_;
  bool is_cut_short_ = false;
};

}  // namespace lodgraph::query
