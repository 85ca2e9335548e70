#include "prepare/rdf/jsonld/context_cache.hpp"

namespace lodgraph::jsonld {
namespace {

// A dump may give each element a context of its own, so the cache is emptied at this size.
constexpr std::size_t most_cached_bytes = std::size_t{64} << 20;

// Definitions that it inherits are shared; the others take a multiple of their source.
std::size_t estimated_bytes(const Context& context, const Json& local) {
  return sizeof context + 40 * context.terms.bucket_count() + 16 * local.text.size();
}

}  // namespace

ContextCache::ContextCache(const DocumentSettings& settings)
    : settings_(settings),
      empty_(std::make_shared<Context>(Context{{}, {}, settings.base, {}, {}, nullptr})),
      remote_(settings.load_context) {}

SharedContext ContextCache::initial() {
  return settings_.outer_context.empty() ? empty_ : with_embedded(empty_, json_string(settings_.outer_context));
}

SharedContext ContextCache::with_embedded(const SharedContext& active, const Json& local) {
  // One by one, so that a long context is not processed again when only what follows it differs. In an array
  // @propagate has no effect, which it would have alone.
  if (local.is_array() && !local.text.contains("\"@propagate\"")) {
    SharedContext context = active;
    for (const Json& item : local.children()) {
      if (item.is_array()) refuse("invalid local context", item);
      context = with_embedded(context, item);
    }
    return context;
  }
  Fingerprint outcome = fingerprint(active->identity, local.text);
  outcome[0] += static_cast<std::uint64_t>(local.kind);  // "null" is not null
  return processed(active, {local, settings_.base, Scope::plain, outcome});
}

SharedContext ContextCache::with_scoped(const SharedContext& active, const StoredContext& local, Scope scope) {
  Fingerprint outcome = fingerprint(
      active->identity, {reinterpret_cast<const char*>(local.identity.data()), sizeof local.identity});
  outcome[1] += static_cast<std::uint64_t>(scope);
  return processed(active, {local.json, local.base_url, scope, outcome});
}

SharedContext ContextCache::processed(const SharedContext& active, const LocalContext& local) {
  {
    const std::shared_lock lock(mutex_);
    if (const auto found = known_.find(local.outcome); found != known_.end()) return found->second;
  }
  SharedContext context = process_context(active, local, settings_.base, remote_);
  const std::scoped_lock lock(mutex_);
  if (known_bytes_ > most_cached_bytes) {
    known_.clear();
    known_bytes_ = 0;
  }
  known_bytes_ += estimated_bytes(*context, local.json);
  return known_.emplace(local.outcome, std::move(context)).first->second;
}

}  // namespace lodgraph::jsonld
