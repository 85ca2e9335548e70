#pragma once

#include "prepare/rdf/jsonld/context.hpp"
#include "prepare/rdf/jsonld/remote_contexts.hpp"

namespace lodgraph::jsonld {

// Where a context stands. That of a property may override protected terms; that of a type does not reach into
// nested nodes.
enum class Scope : char { plain, property, type };

struct LocalContext {
  const Json& json;
  std::string_view base_url;
  Scope scope;
  Fingerprint outcome;  // the identity of the context that it will make
};

// What `active` becomes under `local`. Throws a SyntaxError.
SharedContext process_context(const SharedContext& active, const LocalContext& local,
                              const std::string& document_base, RemoteContexts& remote);

}  // namespace lodgraph::jsonld
