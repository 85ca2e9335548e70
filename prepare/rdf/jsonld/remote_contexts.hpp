#pragma once

#include <map>
#include <mutex>

#include "prepare/rdf/jsonld/context.hpp"
#include "prepare/rdf/remote_context.hpp"

namespace lodgraph::jsonld {

// The contexts that one document names by their IRIs. Each is asked for once, whichever thread needs it.
class RemoteContexts {
 public:
  explicit RemoteContexts(const ContextLoader& load) : load_(load) {}

  // Throws a SyntaxError if it cannot be had.
  const StoredContext& at(const std::string& iri);

 private:
  struct Outcome {
    std::unique_ptr<const StoredContext> context;
    std::string failure;
  };
  [[nodiscard]] Outcome load(const std::string& iri) const;

  const ContextLoader& load_;
  std::mutex mutex_;
  std::map<std::string, Outcome> outcomes_;
};

}  // namespace lodgraph::jsonld
