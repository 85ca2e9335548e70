#include "prepare/rdf/jsonld/remote_contexts.hpp"

#include "runtime/url.hpp"

namespace lodgraph::jsonld {

const StoredContext& RemoteContexts::at(const std::string& iri) {
  if (!load_) {
    fail<SyntaxError>("the context <{}> is remote; --remote-contexts allows fetching it",
                      printable(without_credentials(iri)));
  }
  const std::scoped_lock lock(mutex_);
  auto known = outcomes_.find(iri);
  if (known == outcomes_.end()) known = outcomes_.emplace(iri, load(iri)).first;
  const auto& [context, failure] = known->second;
  if (!context)
    fail<SyntaxError>("cannot load the context <{}>: {}", printable(without_credentials(iri)), failure);
  return *context;
}

RemoteContexts::Outcome RemoteContexts::load(const std::string& iri) const {
  try {
    const RemoteContext remote = load_(iri);
    std::string_view text = remote.text;
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    JsonTree tree;
    const Json* const context = tree.parse(text).find("@context");
    if (context == nullptr) return {nullptr, "invalid remote context: it is not an object with a @context"};
    return {std::make_unique<StoredContext>(*context, remote.url.empty() ? iri : remote.url), {}};
  } catch (const Error& error) {
    return {nullptr, error.what()};
  }
}

}  // namespace lodgraph::jsonld
