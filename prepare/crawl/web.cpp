#include "prepare/crawl/web.hpp"

#include <algorithm>

#include "runtime/memory.hpp"
#include "runtime/parallel.hpp"
#include "runtime/text.hpp"

namespace lodgraph::web {
namespace {

constexpr std::size_t failures_shown = 10;

// Each has a thread, and may hold a document of the largest size.
std::size_t affordable_connections(const WebOptions& options) {
  constexpr std::uint64_t stack = std::uint64_t{8} << 20;
  const std::uint64_t affordable =
      memory_budget() / 2 / (std::min<std::uint64_t>(options.max_size, 4 * stack) + stack);
  return std::clamp<std::uint64_t>(affordable, 1, options.connections);
}

}  // namespace

struct Web::Gathering {
  std::string iri;
  unsigned priority = 0;
  OnLookup done;
  Lookup lookup;
  std::deque<std::string> alternates;  // still to try
  std::deque<std::string> descriptions;

  void add_links_of(const WebDocument& document) {
    alternates.append_range(document.alternates);
    descriptions.append_range(document.descriptions);
  }
};

void Web::gather(Gathering& gathering, const SharedDocument& document) const {
  Lookup& lookup = gathering.lookup;
  if (document->has_content()) {
    lookup.documents.push_back(document);
  } else if (lookup.error.empty()) {
    lookup.error = fmt::format(
        "{}{}{}", document->iri == gathering.iri ? "" : excerpt(document->iri) + ": ", document->error,
        documents_.is_from_earlier(*document) ? " (from the cache; --refresh asks again)" : "");
  }
}

Web::Web(WebOptions options, Reporter& reporter)
    : options_(std::move(options)),
      reporter_(reporter),
      scheduler_(thread_count(), affordable_connections(options_)),
      documents_(options_, scheduler_) {
  for (const std::string& start : options_.starts) starts_.emplace(document_of(start));
}

void Web::look_up(const std::string& iri, unsigned priority, const OnLookup& done) {
  ++begun_;
  const auto gathering = std::make_shared<Gathering>(Gathering{iri, priority, done, {}, {}, {}});
  scheduler_.post([this, gathering] { look_up_first(gathering); });
}

void Web::look_up_first(const std::shared_ptr<Gathering>& gathering) {
  const auto done = [this, gathering](const SharedDocument& document) {
    gather(*gathering, document);
    gathering->add_links_of(*document);
    std::erase(gathering->descriptions, document->iri);  // a 303 often names its target in both ways
    follow_links(gathering);
  };
  const auto on_redirect = [this, gathering](const SharedDocument& redirect) {
    account_for(*redirect);
    gathering->add_links_of(*redirect);
  };
  documents_.resolve({Purpose::data, gathering->iri, gathering->priority, true}, done, on_redirect);
}

// The first alternate that has triples, and then every description. Their own links are not followed.
void Web::follow_links(const std::shared_ptr<Gathering>& gathering) {
  const bool is_alternate = !gathering->alternates.empty();
  std::deque<std::string>& targets = is_alternate ? gathering->alternates : gathering->descriptions;
  if (targets.empty()) {
    Lookup& lookup = gathering->lookup;
    const auto has_triples = [](const SharedDocument& document) { return document->statements != 0; };
    if (std::ranges::any_of(lookup.documents, has_triples)) lookup.error.clear();
    account(gathering->iri, lookup);
    return gathering->done(std::move(lookup));
  }
  const Want want{Purpose::data, std::move(targets.front()), gathering->priority};
  targets.pop_front();
  const auto done = [this, gathering, is_alternate](const SharedDocument& document) {
    gather(*gathering, document);
    if (is_alternate && document->statements != 0) gathering->alternates.clear();
    follow_links(gathering);
  };
  documents_.resolve(want, done, [this](const SharedDocument& redirect) { account_for(*redirect); });
}

void Web::account_for(const WebDocument& document) {
  const std::scoped_lock lock(mutex_);
  if (!document.error.empty()) stale_[document.iri] = document.error;
  if (document.rejected != 0) with_rejections_.insert(document.iri);
}

void Web::account(const std::string& iri, const Lookup& lookup) {
  ++ended_;
  for (const SharedDocument& document : lookup.documents) account_for(*document);
  const std::scoped_lock lock(mutex_);
  if (!lookup.error.empty()) failures_[iri] = lookup.error;
}

void Web::finish() {
  scheduler_.run([this] {
    const std::uint64_t ended = ended_;
    if (ended != 0)
      reporter_.progress(
          {"looking up", ended, "IRIs", static_cast<double>(ended) / static_cast<double>(begun_)});
  });
}

RemoteContext Web::load_context(const std::string& iri) {
  SharedDocument context;
  documents_.resolve_context(iri, [&](const SharedDocument& found) { context = found; });
  finish();
  return context_in(*context);
}

std::vector<std::string> Web::report() {
  std::vector<std::string> failed_starts;
  std::size_t others = 0;
  for (const auto& [iri, error] : failures_) {
    const std::string message = fmt::format("{}: {}", excerpt(iri, 200), error);
    if (starts_.contains(iri)) {
      failed_starts.push_back(message);
    } else if (++others <= failures_shown) {
      reporter_.note(message);
    }
  }
  if (!stale_.empty())
    reporter_.note(fmt::format("used an old or incomplete copy of {} whose last request failed, such as {}: {}",
                               counted(stale_.size(), "document"), excerpt(stale_.begin()->first, 200),
                               stale_.begin()->second));
  if (!with_rejections_.empty())
    reporter_.note(fmt::format("left out bad statements of {}, such as {}",
                               counted(with_rejections_.size(), "document"),
                               excerpt(*with_rejections_.begin(), 200)));
  reporter_.note(
      fmt::format("looked up {}, of which {} failed, and fetched {}{}", counted(ended_, "IRI"),
                  with_commas(failures_.size()), counted(documents_.fetched(), "document"),
                  others > failures_shown ? "; `lodgraph cache --failed` lists failed requests" : ""));
  return failed_starts;
}

ContextLoader web_context_loader(WebOptions options, const NetworkOptions& network, Reporter& reporter) {
  options.network = network;
  struct Shared {
    std::mutex mutex;
    std::optional<Web> web;
  };
  return [options, &reporter, shared = std::make_shared<Shared>()](const std::string& iri) {
    const std::scoped_lock lock(shared->mutex);
    return (shared->web ? *shared->web : shared->web.emplace(options, reporter)).load_context(iri);
  };
}

}  // namespace lodgraph::web
