#pragma once

#include <set>
#include <string>

#include "prepare/crawl/web.hpp"

namespace lodgraph::web {

// The first line of what `crawl` writes.
constexpr std::string_view crawl_signature = "# lodgraph crawled these documents\n";

struct CrawlPlan {
  unsigned depth = 2;                        // 0: only the starts
  std::set<std::string, std::less<>> along;  // the predicates whose objects are followed; none: all IRIs
};

struct CrawlResult {
  std::uint64_t documents = 0;  // with triples
  std::uint64_t statements = 0;
  bool is_cut_short = false;  // by the limit of documents
};

// From the web's starts. It writes N-Quads, with each document as a graph, in breadth-first order: the same web
// gives the same bytes, however fast its hosts are.
CrawlResult crawl(Web& web, const CrawlPlan& plan, const File& out);

}  // namespace lodgraph::web
