// The Web of Data as something to look IRIs up in.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "prepare/crawl/documents.hpp"
#include "runtime/reporter.hpp"

namespace lodgraph::web {

// All that looking up one IRI gave.
struct Lookup {
  std::vector<SharedDocument> documents;  // that at the end of the redirects, and those to which it links
  std::string error;                      // if there is none
};

class Web {
 public:
  using OnLookup = std::function<void(Lookup)>;

  Web(WebOptions options, Reporter& reporter);

  [[nodiscard]] const WebOptions& options() const { return options_; }
  // False for an IRI such as mailto:, or one that the user leaves out. Of a start, the user is told why not.
  [[nodiscard]] bool is_worth_asking(const std::string& iri) const {
    return starts_.contains(iri) || documents_.covers(iri);
  }

  // Any thread may call it, with an IRI that has no fragment. `done` is called once, on any thread, before
  // `finish` returns. Of the requests to one host, those with the lowest priority go first.
  void look_up(const std::string& iri, unsigned priority, const OnLookup& done);
  // Works until no lookup is left, those that `done` has added included.
  void finish();
  // Drops the lookups that are left. No other can follow.
  void cancel() { scheduler_.cancel(); }

  // It waits for the context. Only one thread at a time may call it, and no lookup may be running.
  RemoteContext load_context(const std::string& iri);

  // Tells how many documents were read, and what failed. The failures of the starts are returned instead.
  std::vector<std::string> report();

 private:
  struct Gathering;
  void gather(Gathering& gathering, const SharedDocument& document) const;
  void look_up_first(const std::shared_ptr<Gathering>& gathering);
  void follow_links(const std::shared_ptr<Gathering>& gathering);
  void account_for(const WebDocument& document);
  void account(const std::string& iri, const Lookup& lookup);

  WebOptions options_;
  std::set<std::string> starts_;  // their documents
  Reporter& reporter_;
  std::atomic<std::uint64_t> begun_ = 0;
  std::atomic<std::uint64_t> ended_ = 0;
  std::mutex mutex_;
  std::map<std::string, std::string> failures_;  // by IRI
  std::map<std::string, std::string> stale_;
  std::set<std::string> with_rejections_;
  Scheduler scheduler_;
  Documents documents_;
};

// For `prepare`. It starts the web when the first context is asked for.
ContextLoader web_context_loader(WebOptions options, const NetworkOptions& network, Reporter& reporter);

}  // namespace lodgraph::web
