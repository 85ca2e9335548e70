// `catalog add`, `list`, `show` and `remove`.
#include "catalog/choice.hpp"
#include "catalog/import/import.hpp"
#include "cmd/commands.hpp"
#include "cmd/sources.hpp"
#include "runtime/url.hpp"

namespace lodgraph {
namespace {

constexpr const char* catalog_examples = R"(Examples:
  lodgraph catalog import lod-data.json
  lodgraph catalog add core https://example.org/core.nt.gz
  lodgraph catalog list --status failed
  lodgraph catalog results > results.csv)";

constexpr const char* add_examples = R"(Examples:
  lodgraph catalog add core https://example.org/core.nt.gz --domain publications
  lodgraph catalog add wordnet part1.ttl part2.ttl)";

constexpr const char* list_examples = R"(Examples:
  lodgraph catalog list --domain linguistics
  lodgraph catalog list --status failed --format csv > failures.csv)";

Record overview_of(Catalog& catalog, const Dataset& dataset) {
  const std::vector<StepOutcome> steps = catalog.steps(dataset);
  const std::optional<GraphRecord> graph = catalog.current_graph(dataset);
  const auto unfinished =
      std::ranges::find_if(steps, [](const StepOutcome& step) { return step.status != "done"; });
  const StepOutcome failure = unfinished == steps.end() ? StepOutcome() : *unfinished;
  const Description& about = dataset.description;
  return {{"name", dataset.name},
          {"domain", null_if_empty(about.domain)},
          {"status", status_of(steps)},
          {"declared_triples", null_if_zero(about.triples)},
          {"m", graph ? count_value(graph->edges) : Value()},
          {"probable_fragment", graph ? Value(is_probable_fragment(dataset, graph->edges)) : Value()},
          {"cause", null_if_empty(failure.cause)},
          {"error", null_if_empty(failure.error)},
          {"title", null_if_empty(about.title)},
          {"licence", null_if_empty(about.licence)},
          {"homepage", null_if_empty(about.homepage)}};
}

ExitStatus list_datasets(const DatasetFilter& filter, Format format, const Context& context) {
  Workspace workspace(context.settings.workspace);
  std::vector<Record> records;
  for (const Dataset& dataset : workspace.select(filter)) {
    Record& record = records.emplace_back(overview_of(workspace.existing_catalog(), dataset));
    // A table has room for the errors only where they were asked for.
    if (format == Format::table) record.resize(std::ranges::contains(filter.statuses, "failed") ? 8 : 7);
  }
  if (records.empty())
    context.display.note({},
                         fs::is_directory(context.settings.workspace)
                             ? "no dataset to list"
                             : "no dataset to list: there is no folder " + context.settings.workspace.string());
  RecordPrinter printer(format, context.display);
  printer.print_header(overview_of(workspace.existing_catalog(), {}));
  printer.print_all(records);
  return ExitStatus::done;
}

ExitStatus show_dataset(const std::string& name, Format format, const Context& context) {
  Workspace workspace(context.settings.workspace);
  const Dataset dataset = workspace.known_dataset(name);
  Catalog& catalog = workspace.existing_catalog();
  Record record = overview_of(catalog, dataset);
  record.push_back({"folder", workspace.folder_of(dataset).string()});
  record.push_back({"include", null_if_empty(CLI::detail::join(dataset.include, " "))});
  record.push_back({"exclude", null_if_empty(CLI::detail::join(dataset.exclude, " "))});
  for (const StepOutcome& step : catalog.steps(dataset)) {
    const Record fields{{"status", step.status},
                        {"error", null_if_empty(step.error)},
                        {"seconds", step.seconds},
                        {"peak_memory", count_value(step.peak_memory)},
                        {"ended_at", step.ended_at}};
    for (const Field& field : fields) record.push_back({name_of(step.step) + '_' + field.name, field.value});
  }
  const std::vector<Resource> resources = catalog.resources(dataset);
  const Choice choice = choose_dumps(dataset, resources);
  for (std::size_t i = 0; i < resources.size(); ++i) {
    record.push_back({fmt::format("source_{}", i + 1),
                      fmt::format("{} ({}: {})", resources[i].url, resources[i].origin, choice.reasons[i])});
  }
  std::size_t number = 0;
  for (const Receipt& receipt :
       parse_downloads(catalog.current_graph(dataset).value_or(GraphRecord()).downloads)) {
    record.push_back(
        {fmt::format("download_{}", ++number), fmt::format("{} at {}, {} bytes, SHA-256 {}", receipt.url,
                                                           receipt.time, receipt.size, receipt.sha256)});
  }
  RecordPrinter(format, context.display).print(record);
  return ExitStatus::done;
}

ExitStatus add_dataset(Entry entry, const std::vector<std::string>& sources, const Context& context) {
  if (entry.name.empty()) fail<UsageError>("a dataset needs a name");
  Workspace workspace(context.settings.workspace);
  Catalog& catalog = workspace.catalog();
  catalog.transaction([&] {
    const fs::path folder = workspace.folder_of(catalog.find_or_add(entry.name));
    for (const std::string& typed : sources) {
      const std::string source = locate_source(typed, folder);
      if (!is_network_url(source) && !fs::exists(source))
        fail("'{}' is neither a file, a folder, nor an HTTP or FTP address", typed);
      entry.resources.push_back(users_resource(source));
    }
    entry.description.domain = normal_domain(entry.description.domain);
    catalog.merge(entry, user_origin);
  });
  context.display.note(entry.name, fmt::format("has {}", counted(sources.size(), "source")));
  return ExitStatus::done;
}

ExitStatus remove_datasets(const std::vector<std::string>& names, const Context& context) {
  Workspace workspace(context.settings.workspace);
  const std::vector<Dataset> named = workspace.select({names, {}, {}});
  for (const Dataset& dataset : named) {
    workspace.existing_catalog().remove(dataset);
    const fs::path folder = workspace.folder_of(dataset);
    context.display.note(
        dataset.name, (dataset.id == 0 ? "is not in the catalog" : "removed from the catalog") +
                          (fs::exists(folder) ? fmt::format("; its files stay in {}", folder.string()) : ""));
  }
  return ExitStatus::done;
}

struct CatalogOptions {
  DatasetFilter filter;
  Format format = Format::table;
  Entry entry;
  std::vector<std::string> sources;
};

}  // namespace

std::vector<Command> add_catalog_commands(CLI::App& app) {
  const auto options = std::make_shared<CatalogOptions>();
  CLI::App& catalog = *app.add_subcommand("catalog", "Keep the list of datasets, and get their results")
                           ->footer(catalog_examples);
  const Command import = add_catalog_import_command(catalog);

  CLI::App& add =
      *catalog.add_subcommand("add", "Give a dataset sources of your own, which no import replaces")
           ->footer(add_examples);
  add.add_option("NAME", options->entry.name, "A new or a listed dataset")->required()->type_name("");
  add.add_option("SOURCE", options->sources, "All its parts: files, folders or URLs")
      ->required()
      ->type_name("");
  add.add_option("--title", options->entry.description.title, "Its title")->option_text("TEXT");
  add.add_option("--domain", options->entry.description.domain, "Its domain")->option_text("TEXT");
  add.add_option("--licence,--license", options->entry.description.licence, "Its licence")->option_text("TEXT");

  CLI::App& list =
      *catalog.add_subcommand("list", "List the datasets with their status")->footer(list_examples);
  list.add_option("NAME", options->filter.names, "The datasets (default: all)")->type_name("");
  add_filter_options(list, options->filter);
  add_format_option(list, options->format);

  CLI::App& show = *catalog.add_subcommand("show", "Show all that is known of one dataset")
                        ->footer("Examples:\n  lodgraph catalog show dbpedia");
  show.add_option("NAME", options->entry.name, "The dataset")->required()->type_name("");
  add_format_option(show, options->format);

  CLI::App& remove = *catalog.add_subcommand("remove", "Forget datasets and their results; their files stay")
                          ->footer("Examples:\n  lodgraph catalog remove core");
  remove.add_option("NAME", options->filter.names, "The datasets")->required()->type_name("");

  return {
      import,
      {&add,
       [options](const Context& context) { return add_dataset(options->entry, options->sources, context); }},
      {&list,
       [options](const Context& context) { return list_datasets(options->filter, options->format, context); }},
      {&show,
       [options](const Context& context) {
         return show_dataset(options->entry.name, options->format, context);
       }},
      {&remove, [options](const Context& context) { return remove_datasets(options->filter.names, context); }},
      add_catalog_results_command(catalog)};
}

}  // namespace lodgraph
