// One document at a time: from the cache if it is fresh, or else fetched, converted and stored. However many
// want it, that is done once.
#pragma once

#include <atomic>
#include <map>

#include "prepare/crawl/awaited.hpp"
#include "prepare/crawl/dereferencer.hpp"
#include "prepare/rdf/remote_context.hpp"

namespace lodgraph::web {

// Any thread may use it. Each receiver is called from a task of the scheduler or at once.
class Documents {
 public:
  Documents(const WebOptions& options, Scheduler& scheduler);

  // False for an IRI that is not ours to look up, such as mailto: or one that the user leaves out.
  [[nodiscard]] bool covers(const std::string& iri) const;
  // `done` gets the document at the end of any redirects, and before that `on_redirect` gets each of those. A
  // failure is a document with an error.
  void resolve(const Want& want, const OnDocument& done, const OnDocument& on_redirect = {}) {
    follow(want, max_redirects, done, on_redirect);
  }
  void resolve_context(const std::string& iri, const OnDocument& done);

  [[nodiscard]] bool is_from_earlier(const WebDocument& document) const {
    return document.time != 0 && document.time < started_;
  }
  [[nodiscard]] std::uint64_t fetched() const { return fetched_; }

 private:
  struct Fetch {
    Want want;
    Route route;
    std::string key;
    Answer answer;
    int contexts_awaited = 0;

    [[nodiscard]] std::string mapped_location() const { return route.mapping == nullptr ? "" : route.location; }
  };
  struct Way {
    std::shared_ptr<Dereferencer> dereferencer;
    bool is_cached = false;
  };
  using SharedFetch = std::shared_ptr<Fetch>;

  void follow(const Want& want, int redirects_left, const OnDocument& done, const OnDocument& on_redirect);
  void begin(const SharedFetch& fetch);
  [[nodiscard]] bool is_fresh(const WebDocument& document, Purpose purpose) const;
  void take_answer(const SharedFetch& fetch);
  [[nodiscard]] WebDocument content_of(Fetch& fetch);
  [[nodiscard]] std::optional<WebDocument> cached(const Fetch& fetch) const;
  void deliver(const Fetch& fetch, WebDocument document);

  const WebOptions& options_;
  double started_ = unix_time();
  Router router_;
  std::string options_digest_;
  WebCache cache_;
  WebServices services_;
  std::map<std::string_view, Way> ways_;  // by scheme
  Awaited<WebDocument> awaited_;
  Awaited<WebDocument> contexts_;
  std::atomic<std::uint64_t> fetched_ = 0;
};

// Throws an Error if the document has none.
RemoteContext context_in(const WebDocument& document);

}  // namespace lodgraph::web
