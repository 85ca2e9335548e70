#include <list>

#include "cmd/queried_graph.hpp"
#include "cmd/query_web.hpp"
#include "cmd/stopwatch.hpp"
#include "cmd/typed_files.hpp"
#include "cmd/web_options.hpp"
#include "graph/term.hpp"
#include "graph/vocabulary.hpp"
#include "prepare/rdf/iri.hpp"
#include "query/results.hpp"
#include "query/sparql/parse.hpp"
#include "query/store/memory_graph.hpp"
#include "runtime/memory.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr const char* query_examples = R"(Examples:
  lodgraph query core question.rq
  echo 'SELECT ?p (COUNT(*) AS ?n) { ?s ?p ?o } GROUP BY ?p' | lodgraph query core - --format csv
  lodgraph query core question.rq --named http://example.org/g=more.ttl
  lodgraph query core workload/*.rq --time
  lodgraph query --web question.rq)";

struct QueryOptions {
  std::string name;
  std::vector<std::string> files;
  std::vector<std::string> named;  // IRI=FILE
  std::string base;
  std::string format = "table";
  fs::path output;
  bool is_timed = false;
  bool is_on_web = false;
  WebLookups lookups;
};

class QuerySession {
 public:
  QuerySession(const QueryOptions& options, const Context& context)
      : graph_(options.name, context), terms_(graph_.get()), graphs_{&graph_.get()} {
    std::map<std::string, std::vector<query::Triple>> contents;
    for (const std::string& typed : options.named) {
      const auto [name, path] = split_named_file(typed, "--named", {});
      if (name.empty()) fail<UsageError>("--named takes IRI=FILE, and '{}' has no IRI", printable(typed));
      ReadRequest request = request_for(path);
      request.options.base = iri_of(name);
      DisplayReporter reporter(context.display, request.name);
      contents[name].append_range(
          query::read_triples(request, std::to_string(&typed - options.named.data()), terms_, reporter));
    }
    for (const auto& [name, triples] : contents)
      graphs_.named.emplace_back(terms_.id_of(name), &named_.emplace_back(triples));
  }

  std::uint64_t answer(const query::Query& parsed, query::ResultFormat format,
                       const std::function<void(std::string_view)>& write) {
    return write_results(parsed, graphs_, terms_, format, write);
  }

 private:
  QueriedGraph graph_;
  query::Terms terms_;
  std::list<query::MemoryGraph> named_;
  query::Graphs graphs_;
};

ExitStatus query_dataset(const QueryOptions& options, const Context& context) {
  if (options.files.empty()) fail<UsageError>("`query` takes NAME FILE, or --web FILE");
  if (options.files.size() > 1 && !options.is_timed) fail<UsageError>("several queries go with --time");
  if (options.is_timed && (options.format == "tsv" || !options.output.empty()))
    fail<UsageError>("--time prints a table, CSV or JSON to standard output");
  adopt_budget(budget_of(context.settings));
  std::vector<std::string> texts;
  const std::string base =
      options.base.empty() ? "file:///" + path_as_reference(options.name) + '/' : options.base;
  const auto parse = [&](std::size_t index) {
    return query::parse_query({texts[index], label_of(options.files[index]), base});
  };
  // A mistake should not have to wait for the index.
  for (const std::string& file : options.files) {
    texts.push_back(read_text(file));
    parse(texts.size() - 1);
  }
  const std::jthread refresher = context.display.keep_refreshing();
  QuerySession session(options, context);
  cap_further_allocations();
  if (!options.is_timed) {
    write_output(options.output, [&](const File& out) {
      DisplayReporter reporter(context.display, options.name);
      reporter.progress({"evaluating", 0, "", 0});
      session.answer(parse(0), query::result_format(options.format), [&](std::string_view text) {
        context.display.end_progress(options.name);
        context.display.erase_progress();
        out.write(text);
      });
    });
    return ExitStatus::done;
  }
  std::vector<Record> records;
  for (std::size_t index = 0; index < texts.size(); ++index) {
    const Stopwatch stopwatch;
    const std::uint64_t answers =
        session.answer(parse(index), query::ResultFormat::tsv, [](std::string_view /*text*/) {});
    records.push_back(
        {{"file", options.files[index]}, {"answers", count_value(answers)}, {"seconds", stopwatch.seconds()}});
  }
  RecordPrinter(format_called(options.format), context.display).print_all(records);
  return ExitStatus::done;
}

}  // namespace

Command add_query_command(CLI::App& app) {
  const auto options = std::make_shared<QueryOptions>();
  CLI::App& command = *app.add_subcommand("query", "Answer a SPARQL query on a prepared graph or on the web")
                           ->footer(query_examples);
  command.add_option("NAME", options->name, "The dataset; left out with --web")->required()->type_name("");
  command.add_option("FILE", options->files, "The query; - for standard input")->type_name("");
  command.add_option("--named", options->named, "A named graph for GRAPH; may be repeated")
      ->option_text("IRI=FILE")
      ->allow_extra_args(false);
  add_base_option(command, options->base, "The base of the query's relative IRIs (default: file:///NAME/)");
  command.add_option("--format", options->format, "A table for people, or a format of the W3C")
      ->transform(one_of({"table", "csv", "tsv", "json"}))
      ->type_name("");
  add_output_option(command, options->output);
  command.add_flag("--time", options->is_timed,
                   "Print each query's number of answers and its time, in place of the answers");
  CLI::Option* const on_web = command
                                  .add_flag("--web", options->is_on_web,
                                            "Look up the IRIs that the patterns bind, in place of a dataset")
                                  ->excludes("--time", "--named");
  command.add_option("--from", options->lookups.starts, "Also look this up; may be repeated")
      ->option_text("IRI")
      ->allow_extra_args(false)
      ->needs(on_web);
  add_web_options(command, options->lookups.web, no_prefixes, on_web);
  return {&command, [options](const Context& context) {
            if (!options->is_on_web) return query_dataset(*options, context);
            if (!options->files.empty()) fail<UsageError>("`query --web` takes one FILE, and no dataset");
            const std::string& file = options->name;
            const query::Query parsed = query::parse_query(
                {read_text(file), label_of(file), options->base.empty() ? "file:///" : options->base});
            return query_web(parsed, options->lookups, query::result_format(options->format), options->output,
                             context);
          }};
}

}  // namespace lodgraph
