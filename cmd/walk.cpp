#include "cmd/queried_graph.hpp"
#include "cmd/web_options.hpp"
#include "graph/term.hpp"
#include "prepare/crawl/crawler.hpp"
#include "query/sparql/parse.hpp"
#include "query/walk/edges.hpp"
#include "query/walk/labels.hpp"
#include "query/walk/sort_by_key.hpp"
#include "query/walk/walks.hpp"
#include "runtime/pending_file.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

using query::TermId;

constexpr const char* walk_examples = R"(Examples:
  lodgraph walk https://example.org/people/ada --web --path 'foaf:made/dcterms:title'
  lodgraph walk dbr:Grateful_Dead --web --edges
  lodgraph walk dbr:Grateful_Dead --dataset dead --along dbp:associatedActs,dbp:pastMembers --steps 3 --keep 0.5)";

constexpr std::size_t most_steps = 100'000;

struct WalkOptions {
  std::vector<std::string> starts;
  std::string dataset;
  bool is_on_web = false;
  std::optional<std::string> path;
  bool lists_edges = false;
  bool spreads = false;
  std::vector<std::string> along;
  query::Activation activation;
  std::vector<std::string> labels;
  std::string language = "en";
  std::size_t top = SIZE_MAX;
  Prefixes prefixes;
  Format format = Format::table;
  web::WebOptions web;
};

// All that was typed is checked before anything is opened or fetched.
class Walk {
 public:
  explicit Walk(const WalkOptions& options)
      : options_(options),
        starts_(terms_of_typed_iris(options.starts, options.prefixes)),
        along_(terms_of_typed_iris(options.along, options.prefixes)),
        labels_(terms_of_typed_iris(options.labels, options.prefixes)) {
    try {
      if (options.path) path_ = query::parse_path(*options.path, "--path", options.prefixes);
    } catch (const Error& error) {
      throw UsageError(error.what());
    }
  }

  [[nodiscard]] const std::vector<std::string>& starts() const { return starts_; }

  // On the web a later call may find more.
  void go(const query::Terrain& terrain, query::Terms& terms) {
    ends_ = ids_of(starts_, terms);
    if (path_) ends_ = query::ends_of_path(terrain, path_->path, ids_of(path_->constants, terms), ends_);
    if (options_.lists_edges) terrain.explore(ends_);
    if (!options_.spreads) return;
    query::Activation activation = options_.activation;
    activation.along = ids_of(along_, terms);
    ranking_ = query::spread_activation(terrain, activation, ends_);
  }

  using FindEdges = std::function<std::vector<query::SourcedEdge>(const std::vector<TermId>&)>;

  void print(const query::TripleSource& graph, query::Terms& terms, const FindEdges& edges_of,
             Display& display) {
    const auto shown = [&](TermId id) -> Value {
      if (id == query::unbound) return {};
      return options_.format == Format::table ? abbreviated(terms[id], options_.prefixes)
                                              : std::string(terms[id]);
    };
    const auto print_rows = [&](const std::vector<std::string>& names, std::size_t count,
                                const RecordPrinter::ValuesOf& values_of) {
      RecordPrinter(options_.format, display).print_rows(names, std::min(count, options_.top), values_of);
      if (count == 0)
        display.note({}, options_.lists_edges ? "there is no edge"
                                              : "the walk leads nowhere; --edges shows where it can go");
    };
    if (options_.spreads) {
      const query::Labeller labeller(graph, terms, labels_, options_.language);
      return print_rows({"vertex", "visits", "label"}, ranking_.size(), [&](std::size_t row) {
        const std::optional<std::string> label = labeller.label_of(ranking_[row].vertex);
        return std::vector{shown(ranking_[row].vertex), count_value(ranking_[row].count),
                           label ? *label : Value()};
      });
    }
    if (options_.lists_edges) {
      const std::vector<query::SourcedEdge> edges = edges_of(ends_);
      return print_rows({"subject", "predicate", "object", "document"}, edges.size(), [&](std::size_t row) {
        return std::vector{shown(edges[row][0]), shown(edges[row][1]), shown(edges[row][2]),
                           shown(edges[row][3])};
      });
    }
    query::sort_by_key(ends_, [&](TermId end) { return terms[end]; });
    print_rows({"vertex"}, ends_.size(), [&](std::size_t row) { return std::vector{shown(ends_[row])}; });
  }

 private:
  static std::vector<TermId> ids_of(const std::vector<std::string>& texts, query::Terms& terms) {
    std::vector<TermId> ids(texts.size());
    std::ranges::transform(texts, ids.begin(), [&](const std::string& text) { return terms.id_of(text); });
    return ids;
  }

  const WalkOptions& options_;
  std::vector<std::string> starts_;
  std::vector<std::string> along_;
  std::vector<std::string> labels_;
  std::optional<query::ParsedPath> path_;
  std::vector<TermId> ends_;
  std::vector<query::Visits> ranking_;
};

// A document may say something about a vertex that the walk has passed, so it is walked until nothing is new.
ExitStatus walk_web(Walk& walk, const WalkOptions& options, const Context& context) {
  DisplayReporter reporter(context.display, {});
  web::Web web(starting_from(walk.starts(), options.web, context.settings), reporter);
  query::Terms terms;
  query::WebGraph graph(web, terms);
  const query::Terrain terrain{graph.triples(), terms,
                               [&](std::span<const TermId> vertices) { graph.explore(vertices); }};
  for (std::size_t known = SIZE_MAX;
       std::exchange(known, graph.documents().size()) != graph.documents().size();)
    walk.go(terrain, terms);
  walk.print(
      graph.triples(), terms, [&](const auto& vertices) { return query::edges_on_web(graph, terms, vertices); },
      context.display);
  return conclude(web, graph.is_cut_short(), context.display);
}

ExitStatus walk_dataset(Walk& walk, const WalkOptions& options, const Context& context) {
  const QueriedGraph queried(options.dataset, context);
  const query::IndexedGraph& graph = queried.get();
  ExitStatus status = ExitStatus::done;
  for (const std::string& start : walk.starts()) {
    if (graph.find(start)) continue;
    context.display.error(options.dataset, fmt::format("it has no vertex {}", printable(start)));
    status = ExitStatus::failed;
  }
  query::Terms terms(graph);
  walk.go({graph, terms}, terms);
  const fs::path crawl = queried.folder() / crawl_file_name;
  const bool is_crawl =
      starts_with_signature(crawl, web::crawl_signature) && is_of_crawl(queried.prepared().provenance());
  walk.print(
      graph, terms,
      [&](const auto& vertices) {
        return is_crawl ? query::edges_in_quads(crawl, terms, vertices)
                        : query::edges_in_graph(graph, terms, vertices);
      },
      context.display);
  return status;
}

ExitStatus run_walk(const WalkOptions& options, const Context& context) {
  if (options.dataset.empty() && !options.is_on_web) fail<UsageError>("`walk` needs --dataset NAME or --web");
  if (!options.path && !options.lists_edges && !options.spreads)
    fail<UsageError>("`walk` needs --path, --edges or --along");
  if (options.lists_edges && options.spreads)
    fail<UsageError>("--edges goes with --path or alone, not with a ranking");
  Walk walk(options);
  adopt_budget(budget_of(context.settings));
  return (options.is_on_web ? walk_web : walk_dataset)(walk, options, context);
}

void add_ranking_options(CLI::App& command, WalkOptions& options) {
  const auto add = [&](const std::string& name, auto& place, const std::string& value_name,
                       const std::string& help) {
    return command.add_option(name, place, help)
        ->option_text(value_name)
        ->group("Spreading activation")
        ->each([&options](const std::string& /*value*/) { options.spreads = true; });
  };
  add("--along", options.along, "P1,P2...", "Rank what these predicates lead to")
      ->delimiter(',')
      ->allow_extra_args(false);
  add("--steps", options.activation.steps, "N", "How far (default: 3)")
      ->check(CLI::Range(std::size_t{1}, most_steps));
  add("--keep", options.activation.keep, "P", "The probability that a path survives a step (default: 1)")
      ->transform(fraction_as_number);
  add("--label", options.labels, "P1,P2...",
      "The predicates of labels (default: rdfs:label, foaf:name and the like)")
      ->delimiter(',')
      ->allow_extra_args(false);
  add("--language", options.language, "TAG", "Of the labels (default: en)");
  add_seed_option(command, options.activation.seed);
}

}  // namespace

Command add_walk_command(CLI::App& app) {
  const auto options = std::make_shared<WalkOptions>();
  CLI::App& command = *app.add_subcommand("walk", "Follow edges from some IRIs, in a dataset or on the web")
                           ->footer(walk_examples);
  command.add_option("IRI", options->starts, "Where to start")->required()->type_name("");
  CLI::Option* const on_web = command.add_flag("--web", options->is_on_web, "Look up each vertex on the way");
  command.add_option("--dataset", options->dataset, "Walk in this prepared graph")
      ->option_text("NAME")
      ->excludes(on_web);
  command.add_option("--path", options->path, "Print the ends of this SPARQL property path")
      ->option_text("PATH");
  command.add_flag("--edges", options->lists_edges, "Print the edges of the starts, or of the path's ends");
  add_count_option(command, "--top", options->top, "Print no more rows");
  add_prefix_option(command, options->prefixes);
  add_format_option(command, options->format);
  add_ranking_options(command, *options);
  add_web_options(command, options->web, options->prefixes, on_web);
  return {&command, [options](const Context& context) { return run_walk(*options, context); }};
}

}  // namespace lodgraph
