// The order is kept by a queue of which only the head is expanded. Lookups do not wait for it: all that is in
// the queue is being looked up, and so are the links of a document that came before its turn. So one slow host
// does not keep the others idle.
#include "prepare/crawl/crawler.hpp"

#include <tsl/robin_set.h>

#include <deque>
#include <unordered_set>

#include "graph/export.hpp"
#include "graph/term.hpp"
#include "runtime/scratch.hpp"
#include "runtime/tally.hpp"

namespace lodgraph::web {
namespace {

// What is looked up ahead may turn out to be past the limit, so that stops at this part of it.
constexpr std::size_t part_ahead = 10;

struct Graph {
  std::string name;
  std::uint64_t statements = 0;
  Spilled quads;
};

struct Findings {
  std::vector<Graph> graphs;
  std::vector<std::string> links;  // each once
};

class Crawler {
 public:
  Crawler(Web& web, const CrawlPlan& plan) : web_(web), plan_(plan), limit_(web.options().max_documents) {}

  CrawlResult run(const File& out) {
    {
      const std::scoped_lock lock(mutex_);
      for (const std::string& start : web_.options().starts) enqueue(std::string(document_of(start)), 0);
    }
    web_.finish();
    out.write(crawl_signature);
    std::string text;
    for (const Spilled& quads : kept_) {
      text.resize(text.size() + quads.size);
      quads.read_into(&text[text.size() - quads.size]);
      if (text.size() < std::size_t{1} << 20 && &quads != &kept_.back()) continue;
      out.write(text);
      text.clear();
    }
    return result_;
  }

 private:
  struct Node {
    unsigned depth = 0;  // the least so far; exact once it is queued
    bool is_queued = false;
    std::optional<Findings> findings;
  };

  // On any thread, without the lock.
  Findings findings_of(const Lookup& lookup) {
    Findings findings;
    tsl::robin_set<std::string_view, KeyHash> seen;
    const auto link_to = [&](std::string_view term) {
      const std::string_view iri = is_iri(term) ? document_of(iri_of(term)) : "";
      if (!iri.empty() && seen.insert(iri).second && web_.is_worth_asking(std::string(iri)))
        findings.links.emplace_back(iri);
    };
    for (const SharedDocument& document : lookup.documents) seen.insert(document->iri);
    for (const SharedDocument& document : lookup.documents) {
      if (document->statements == 0) continue;
      const std::string name = '<' + document->iri + '>';
      std::string quads;
      document->for_each_triple([&](const Quad& triple) {
        append_statement(quads, triple.subject, triple.predicate, triple.object, name);
        if (plan_.along.empty()) link_to(triple.subject);
        if (plan_.along.empty() || plan_.along.contains(triple.predicate)) link_to(triple.object);
      });
      findings.graphs.push_back({document->iri, document->statements, scratch_.write(quads)});
    }
    return findings;
  }

  // The rest need the lock.
  Node& node_for(const std::string& iri, unsigned depth) {
    const auto [place, is_new] = nodes_.try_emplace(iri, Node{depth, false, {}});
    Node& node = place->second;
    node.depth = std::min(node.depth, depth);
    if (is_new)
      web_.look_up(iri, depth, [this, &node](const Lookup& lookup) { arrive(node, findings_of(lookup)); });
    return node;
  }

  void enqueue(const std::string& iri, unsigned depth) {
    const auto known = nodes_.find(iri);
    if (known != nodes_.end() && known->second.is_queued) return;
    result_.is_cut_short |= queued_ == limit_;
    if (queued_ == limit_) return;
    ++queued_;
    queue_.emplace_back(&node_for(iri, depth))->is_queued = true;
  }

  void arrive(Node& node, Findings findings) {
    const std::scoped_lock lock(mutex_);
    if (node.depth < plan_.depth && !queue_.empty() && &node != queue_.front()) {
      for (const std::string& link : findings.links) {
        if (nodes_.size() < limit_ / part_ahead) node_for(link, node.depth + 1);
      }
    }
    node.findings = std::move(findings);
    for (; !queue_.empty() && queue_.front()->findings; queue_.pop_front()) expand(*queue_.front());
    if (queue_.empty()) web_.cancel();
  }

  void expand(Node& node) {
    Findings findings = std::exchange(node.findings, Findings()).value_or(Findings());
    for (Graph& graph : findings.graphs) {
      if (!names_.insert(std::move(graph.name)).second) continue;
      kept_.push_back(std::move(graph.quads));
      ++result_.documents;
      result_.statements += graph.statements;
    }
    if (node.depth == plan_.depth) return;
    for (const std::string& link : findings.links) enqueue(link, node.depth + 1);
  }

  Web& web_;
  const CrawlPlan& plan_;
  std::size_t limit_;
  SpillWriter scratch_;

  std::mutex mutex_;
  std::unordered_map<std::string, Node> nodes_;
  std::deque<Node*> queue_;
  std::size_t queued_ = 0;
  std::unordered_set<std::string> names_;
  std::vector<Spilled> kept_;
  CrawlResult result_;
};

}  // namespace

CrawlResult crawl(Web& web, const CrawlPlan& plan, const File& out) { return Crawler(web, plan).run(out); }

}  // namespace lodgraph::web
