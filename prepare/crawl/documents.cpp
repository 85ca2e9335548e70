#include "prepare/crawl/documents.hpp"

#include <algorithm>

#include "prepare/crawl/converters.hpp"
#include "prepare/rdf/iri.hpp"
#include "runtime/hash.hpp"
#include "runtime/text.hpp"

namespace lodgraph::web {
namespace {

struct Scheme {
  std::string_view name;
  bool is_cached;
  std::unique_ptr<Dereferencer> (*make)(const WebServices&);
};

// Schemes with the same function share one dereferencer.
constexpr auto schemes = std::to_array<Scheme>({
    {"http", true, make_http_dereferencer},
    {"https", true, make_http_dereferencer},
    {"file", false, make_file_dereferencer},
});

constexpr double failure_lifetime = 3600;
constexpr double robots_lifetime = 86400;
constexpr int most_contexts = 64;  // for one document

// Suspends a conversion, which begins again when the context has come. So no thread waits for another.
struct ContextWanted : std::exception {
  explicit ContextWanted(const std::string& wanted) : iri(std::make_shared<std::string>(wanted)) {}
  std::shared_ptr<const std::string> iri;
};

// Of all that can decide whether an attempt fails.
std::string digest_of(const WebOptions& options, const Router& router) {
  const std::string text =
      fmt::format("{} {} {} {} {}", options.max_size, options.max_seconds, options.network.stall_seconds,
                  options.network.proxy, options.network.ca_file);
  return fmt::format("{:016x}", hash64(text + router.rules()));
}

WebDocument failed(const std::string& iri, std::string error) {
  WebDocument document;
  document.iri = iri;
  document.error = std::move(error);
  return document;
}

// A server that has a context only as an alternate, as schema.org does, names it in a Link header.
std::string alternate_context(const Answer& answer) {
  if (parse_content_type(answer.content_type).media_type.ends_with("json")) return {};
  for (const WebLink& link : parse_links(answer.links)) {
    if (link.has_relation("alternate") && parse_content_type(link.type).media_type == "application/ld+json")
      return link.target;
  }
  return {};
}

}  // namespace

RemoteContext context_in(const WebDocument& document) {
  if (!document.has_content()) fail("{}", document.error);
  return {document.iri, document.content};
}

Documents::Documents(const WebOptions& options, Scheduler& scheduler)
    : options_(options),
      router_(options),
      options_digest_(digest_of(options, router_)),
      cache_(options.cache),
      services_{options, cache_, scheduler,
                [this](const Want& want, const OnDocument& done) { resolve(want, done); }} {
  for (const Scheme& scheme : schemes) {
    const Scheme& first = *std::ranges::find(schemes, scheme.make, &Scheme::make);
    ways_[scheme.name] = {&first == &scheme ? scheme.make(services_) : ways_[first.name].dereferencer,
                          scheme.is_cached};
  }
}

bool Documents::covers(const std::string& iri) const {
  const Route route = router_.route({Purpose::data, iri, 0, true});
  return route.refusal.empty() && ways_.contains(route.scheme);
}

void Documents::follow(const Want& want, int redirects_left, const OnDocument& done,
                       const OnDocument& on_redirect) {
  const auto fetch = std::make_shared<Fetch>();
  fetch->want = want;
  const Route& route = fetch->route = router_.route(want);
  if (!route.refusal.empty() || !ways_.contains(route.scheme)) {
    const std::string reason =
        route.refusal.empty() ? "lodgraph cannot look up IRIs of this scheme" : route.refusal;
    return done(std::make_shared<WebDocument>(failed(want.iri, reason)));
  }
  fetch->key = fmt::format("{} {} {}", static_cast<int>(want.purpose), route.is_trusted, want.iri);
  const auto go_on = [this, want, redirects_left, done, on_redirect](const SharedDocument& document) {
    if (document->redirect.empty()) return done(document);
    if (on_redirect) on_redirect(document);
    if (redirects_left != 0)
      return follow({want.purpose, document->redirect, want.priority, false, want.trusted_origin},
                    redirects_left - 1, done, on_redirect);
    WebDocument loop = failed(want.iri, fmt::format("more than {} redirects", max_redirects));
    loop.status = document->status;
    done(std::make_shared<WebDocument>(std::move(loop)));
  };
  if (awaited_.join(fetch->key, go_on)) services_.scheduler.post([this, fetch] { begin(fetch); });
}

void Documents::resolve_context(const std::string& iri, const OnDocument& done) {
  if (!contexts_.join(iri, done)) return;
  resolve({Purpose::context, iri_from_url(document_of(iri))},
          [this, iri](const SharedDocument& context) { contexts_.settle(iri, context, true); });
}

std::optional<WebDocument> Documents::cached(const Fetch& fetch) const {
  if (!ways_.at(fetch.route.scheme).is_cached) return std::nullopt;
  return cache_.load(fetch.want.purpose, fetch.want.iri, fetch.mapped_location());
}

// What this command has fetched stays fresh for it.
bool Documents::is_fresh(const WebDocument& document, Purpose purpose) const {
  const double now = unix_time();
  if (document.time > now) return false;
  if (!document.failed_under.empty() && document.failed_under != options_digest_) return false;
  if (purpose == Purpose::robots && now >= document.time + robots_lifetime) return false;
  return document.time >= started_ || (now < document.time + options_.max_age_seconds &&
                                       (document.error.empty() || now < document.retry_time));
}

void Documents::begin(const SharedFetch& fetch) {
  const Way& way = ways_.at(fetch->route.scheme);
  const std::string& iri = fetch->want.iri;
  std::optional<WebDocument> old = cached(*fetch);
  // What one command was allowed to fetch must not reach the results of another that is not.
  if (old && old->is_private && !fetch->route.is_trusted) {
    WebDocument refused = failed(iri, refusal_of_host(split_url(iri).host, "no public"));
    refused.failed_under = options_digest_;
    return deliver(*fetch, std::move(refused));
  }
  if (old && (options_.is_offline || is_fresh(*old, fetch->want.purpose)))
    return deliver(*fetch, std::move(*old));
  if (way.is_cached && options_.is_offline) {
    const fs::path entry = cache_.path_of(fetch->want.purpose, iri, fetch->mapped_location());
    return deliver(*fetch,
                   failed(iri, fs::exists(entry) ? entry.string() + " is damaged" : "it is not in the cache"));
  }
  way.dereferencer->get(fetch->want, fetch->route, old ? old->validators : Validators(),
                        [this, fetch](Answer answer) {
                          fetch->answer = std::move(answer);
                          fetched_ += fetch->want.purpose == Purpose::data && fetch->answer.status != 0 ? 1 : 0;
                          take_answer(fetch);
                        });
}

// Of an answer that is no failure in itself.
WebDocument Documents::content_of(Fetch& fetch) {
  Answer& answer = fetch.answer;
  WebDocument document;
  document.iri = fetch.want.iri;
  document.is_private = answer.is_private;
  const ContentType type = parse_content_type(answer.content_type);
  document.media_type = printable(type.media_type);
  if (fetch.want.purpose == Purpose::context && answer.has_content())
    answer.redirect = alternate_context(answer);
  if (!answer.redirect.empty()) {
    document.redirect = fetch.route.target_of(answer.redirect);
    // "See other" says that the IRI names a thing, and not a document. So it has descriptions, but no
    // alternates.
    if (fetch.want.purpose == Purpose::data && answer.status == 303) {
      keep_links(document, parse_links(answer.links));
      document.alternates.clear();
    }
    return document;
  }
  if (!answer.has_content()) fail("HTTP status {}", answer.status);
  document.validators = answer.validators;
  if (fetch.want.purpose != Purpose::data) {
    document.content = std::move(answer.body);
    return document;
  }
  const auto load_context = [&](const std::string& iri) {
    const SharedDocument context = contexts_.find(iri);
    if (!context && fetch.contexts_awaited++ < most_contexts) throw ContextWanted(iri);
    document.validators = {};  // they say nothing of the context
    if (!context) fail("the document needs more than {} contexts", most_contexts);
    if (!context->has_content()) {
      answer.depends_on_options = true;
      answer.error = fmt::format("its context {}: {}", excerpt(iri), context->error);
    }
    return context_in(*context);
  };
  convert_into(document,
               {document.iri, type, answer.body, parse_links(answer.links), load_context, options_.max_size});
  return document;
}

void Documents::take_answer(const SharedFetch& fetch) {
  Answer& answer = fetch->answer;
  const double now = unix_time();
  std::optional<WebDocument> document;
  try {
    if (answer.error.empty() && answer.status != 304) document = content_of(*fetch);
  } catch (const ContextWanted& wanted) {
    answer.error.clear();
    return resolve_context(*wanted.iri, [this, fetch](const SharedDocument& /*context*/) {
      services_.scheduler.post([this, fetch] { take_answer(fetch); });
    });
  } catch (const SystemError&) {
    throw;
  } catch (const PastSizeLimit& error) {
    answer.error = error.what();
    answer.depends_on_options = true;
  } catch (const Error& error) {
    answer.error = error.what();
  }
  // A page that lacks one of its contexts has both content and an error. That is better than nothing.
  if (document) document->content_time = now;
  std::optional<WebDocument> old = document && answer.error.empty() ? std::nullopt : cached(*fetch);
  if (!document || (old && old->has_content())) document = std::move(old).value_or(failed(fetch->want.iri, {}));
  if (answer.status == 304 && !document->has_content()) answer.error = "HTTP status 304, to a plain request";
  document->location = fetch->mapped_location();
  document->time = now;
  document->status = answer.status;
  document->error = answer.error;
  document->retry_time =
      answer.error.empty() ? 0 : now + (answer.retry_after > 0 ? answer.retry_after : failure_lifetime);
  document->failed_under = answer.depends_on_options ? options_digest_ : "";
  if (answer.error.empty()) document->content_time = now;
  if (ways_.at(fetch->route.scheme).is_cached) cache_.store(fetch->want.purpose, *document);
  deliver(*fetch, std::move(*document));
}

void Documents::deliver(const Fetch& fetch, WebDocument document) {
  awaited_.settle(fetch.key, std::make_shared<WebDocument>(std::move(document)), false);
}

}  // namespace lodgraph::web
