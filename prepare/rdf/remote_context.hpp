#pragma once

#include <functional>
#include <string>

namespace lodgraph {

// A JSON-LD context that a document names by its IRI.
struct RemoteContext {
  std::string url;  // after any redirects
  std::string text;
};

// Any thread may call it. An Error from it becomes a fault of the document; other exceptions pass through the
// parser.
using ContextLoader = std::function<RemoteContext(const std::string& iri)>;

}  // namespace lodgraph
