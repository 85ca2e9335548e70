#include <atomic>

#include "catalog/import/import.hpp"
#include "cmd/commands.hpp"
#include "prepare/rdf/sniff.hpp"
#include "prepare/rdf/terms.hpp"
#include "runtime/parallel.hpp"
#include "runtime/scratch.hpp"
#include "runtime/url.hpp"

namespace lodgraph {
namespace {

constexpr const char* import_examples = R"(Examples:
  lodgraph catalog import lod-data.json
  lodgraph catalog import https://example.org/.well-known/void
  lodgraph catalog import list.csv
  lodgraph catalog import lodcc.db --datapackages)";

constexpr std::uint64_t largest_catalog = std::uint64_t{1} << 30;
constexpr unsigned datapackages_at_once = 8;

struct ImportOptions {
  std::string source;
  bool fetches_datapackages = false;
  NetworkOptions network;
};

std::string read_all(Input& input) {
  std::string bytes;
  for (std::string_view part = input.peek_some(); !part.empty(); part = input.peek_some()) {
    if (bytes.append(part).size() > largest_catalog)
      fail("it is larger than {}, which is the limit", human_bytes(largest_catalog));
    input.consume(part.size());
  }
  return bytes;
}

std::vector<CatalogTriple> triples_of(const Source& source, Reporter& reporter) {
  ReadRequest request;
  request.name = "catalog";
  request.sources = {source};
  StatementReader reader(request, false, reporter, {});
  std::vector<CatalogTriple> triples;
  reader.read({ordered_stage([&](std::size_t slot) {
                const StatementBatch& batch = reader.batch(slot);
                for (const StatementBatch::Statement& statement : batch.statements) {
                  triples.push_back({value_of_term(batch.nodes[statement.subject]),
                                     value_of_term(batch.predicates[statement.predicate]),
                                     value_of_term(batch.nodes[statement.object])});
                }
              })},
              {});
  return triples;
}

// The content decides the kind.
Imported read_catalog(const std::string& typed, const NetworkOptions& network, Reporter& reporter) {
  File copy;
  Source source{typed, {}};
  if (is_network_url(typed)) {
    copy = download_to_scratch(typed, {network, {}, largest_catalog}, reporter);
    source = {copy.path_by_descriptor(), typed};
  } else if (File file = typed == "-" ? File::standard_input() : File::open(typed);
             typed == "-" || !file.size()) {
    copy = new_scratch_file();  // RDF is read twice
    copy.write(file.read_rest());
    source = {copy.path_by_descriptor(), {}};
  }

  MemberWalker walker({source}, {});
  std::optional<Member> member = walker.next();
  const Content content = member ? identify(*member, std::nullopt) : Content();
  if (member && member->content.peek(1).empty()) fail("{}: the file is empty", typed);
  if (content.kind == Content::Kind::rdf) return read_dcat(triples_of(source, reporter));
  try {
    const std::string bytes = member ? read_all(member->content) : "";
    if (!member || walker.next()) fail("this archive does not hold exactly one file");
    if (bytes.starts_with(sqlite_signature)) return read_lodcc_database(bytes);
    if (content.kind == Content::Kind::unsupported && !bytes.contains("\"resources\""))
      fail("this is {}, which lodgraph cannot read yet", content.description);
    if (trimmed(bytes).starts_with('{') || trimmed(bytes).starts_with('['))
      return read_json_catalog(bytes, source.url);
    if (trimmed(bytes).starts_with('<')) fail("this is {}, not a catalog", content.description);
    return read_csv_list(bytes);
  } catch (const Error& error) {
    fail("{}: {}", typed, error.what());
  }
}

// As lodcc does. The entry keeps its own name, whatever the package is called.
ExitStatus import_datapackages(const std::vector<Entry>& entries, const ImportOptions& options,
                               Catalog& catalog, Display& display) {
  DisplayReporter reporter(display, "datapackages");
  std::mutex catalog_mutex;
  std::atomic<std::size_t> tried = 0;
  std::atomic<std::size_t> failed = 0;
  std::vector<Entry> with_pages;
  std::ranges::copy_if(entries, std::back_inserter(with_pages),
                       [](const Entry& entry) { return is_network_url(entry.description.homepage); });
  set_thread_count(datapackages_at_once);
  parallel_tasks(with_pages.size(), [&](std::size_t index) {
    const Entry& entry = with_pages[index];
    const std::string& page = entry.description.homepage;
    const std::string url = page.substr(0, page.find_last_not_of('/') + 1) + "/datapackage.json";
    std::optional<Entry> package;
    try {
      Reporter silent;
      const File file = download_to_scratch(url, {options.network, {}, largest_catalog}, silent);
      package = read_datapackage(file.read_rest(), url, entry.name);
      package->description.homepage.clear();
    } catch (const Error& error) {
      display.error(entry.name, std::string_view(error.what()).contains(url)
                                    ? error.what()
                                    : fmt::format("{}: {}", url, error.what()));
      ++failed;
    }
    const std::scoped_lock lock(catalog_mutex);
    if (package) catalog.merge(*package, "datapackage");
    reporter.progress(
        {"fetching", ++tried, "packages", static_cast<double>(tried) / static_cast<double>(with_pages.size())});
  });
  display.note({},
               fmt::format("imported {} of {}", with_commas(tried - failed), counted(tried, "datapackage")));
  return failed == 0 ? ExitStatus::done : ExitStatus::failed;
}

ExitStatus import_catalog(const ImportOptions& options, const Context& context) {
  adopt_budget(budget_of(context.settings));
  const Imported imported = [&] {
    DisplayReporter reporter(context.display, "catalog");
    return read_catalog(options.source, options.network, reporter);
  }();
  Workspace workspace(context.settings.workspace);
  Catalog& catalog = workspace.catalog();
  std::size_t new_datasets = 0;
  catalog.transaction([&] {
    for (const Entry& entry : imported.entries) {
      new_datasets += catalog.find(entry.name) ? 0 : 1;
      catalog.merge(entry, imported.kind);
    }
  });
  context.display.note(
      {}, fmt::format("imported {} ({}), {} of them new", counted(imported.entries.size(), "dataset"),
                      imported.kind, with_commas(new_datasets)));
  if (imported.without_url != 0)
    context.display.note({}, fmt::format("left out {} without a URL", counted(imported.without_url, "row")));
  if (imported.nameless != 0)
    context.display.error({}, fmt::format("left out {} without a name", counted(imported.nameless, "record")));
  const ExitStatus status = options.fetches_datapackages
                                ? import_datapackages(imported.entries, options, catalog, context.display)
                                : ExitStatus::done;
  return imported.nameless != 0 ? ExitStatus::failed : status;
}

}  // namespace

Command add_catalog_import_command(CLI::App& catalog) {
  const auto options = std::make_shared<ImportOptions>();
  CLI::App& command = *catalog.add_subcommand("import", "Add or update the datasets of somebody's catalog")
                           ->footer(import_examples);
  command
      .add_option("SOURCE", options->source,
                  "A file or URL: lod-data.json, CKAN, datapackage.json, DCAT, VoID, CSV, or lodcc's database")
      ->required()
      ->type_name("");
  command.add_flag("--datapackages", options->fetches_datapackages,
                   "Also fetch URL/datapackage.json for each entry");
  add_network_options(command, options->network);
  return {&command, [options](const Context& context) { return import_catalog(*options, context); }};
}

}  // namespace lodgraph
