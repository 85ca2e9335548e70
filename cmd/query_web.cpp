#include "cmd/query_web.hpp"

#include "query/web/web_query.hpp"

namespace lodgraph {

ExitStatus query_web(const query::Query& parsed, const WebLookups& lookups, query::ResultFormat format,
                     const fs::path& output, const Context& context) {
  const std::vector<std::string> given = terms_of_typed_iris(lookups.starts, parsed.prefixes);
  std::vector<std::string> starts = given;
  for (const std::uint32_t node : parsed.nodes) starts.push_back(parsed.constants[node]);
  if (starts.empty())
    fail<UsageError>("the query has no IRI as a subject or an object, so --from must say where to start");
  adopt_budget(budget_of(context.settings));
  DisplayReporter reporter(context.display, {});
  web::Web web(starting_from(starts, lookups.web, context.settings), reporter);
  query::Terms terms;
  query::WebGraph graph(web, terms);
  for (const std::string& start : given) graph.want(terms.id_of(start));
  const query::WebDataset dataset(parsed, graph, terms);
  context.display.erase_progress();
  write_output(output, [&](const File& out) {
    write_results(parsed, dataset.graphs(), terms, format, [&](std::string_view text) { out.write(text); });
  });
  return conclude(web, graph.is_cut_short(), context.display, graph.documents().empty());
}

}  // namespace lodgraph
