// `query --web`.
#pragma once

#include "cmd/web_options.hpp"
#include "query/results.hpp"
#include "query/sparql/parse.hpp"

namespace lodgraph {

struct WebLookups {
  std::vector<std::string> starts;  // as typed; the query's own IRIs are added to them
  web::WebOptions web;
};

// A class or the like may well have no document, so a failed start is a failure only if nothing was found at
// all.
ExitStatus query_web(const query::Query& parsed, const WebLookups& lookups, query::ResultFormat format,
                     const fs::path& output, const Context& context);

}  // namespace lodgraph
