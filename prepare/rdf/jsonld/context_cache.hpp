#pragma once

#include <map>
#include <shared_mutex>

#include "prepare/rdf/block.hpp"
#include "prepare/rdf/jsonld/context_processing.hpp"

namespace lodgraph::jsonld {

// The contexts of one document, for all threads. One that the document repeats is processed once.
class ContextCache {
 public:
  explicit ContextCache(const DocumentSettings& settings);

  // With which the document starts.
  SharedContext initial();
  // Under the value of a @context in the document.
  SharedContext with_embedded(const SharedContext& active, const Json& local);
  // Under the context of a term.
  SharedContext with_scoped(const SharedContext& active, const StoredContext& local, Scope scope);

 private:
  SharedContext processed(const SharedContext& active, const LocalContext& local);

  const DocumentSettings& settings_;
  const SharedContext empty_;
  RemoteContexts remote_;
  std::shared_mutex mutex_;
  std::map<Fingerprint, SharedContext> known_;
  std::size_t known_bytes_ = 0;  // an estimate
};

}  // namespace lodgraph::jsonld
