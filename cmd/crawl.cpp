#include "cmd/job_needs.hpp"
#include "cmd/record.hpp"
#include "cmd/sources.hpp"
#include "cmd/supervisor.hpp"
#include "cmd/web_options.hpp"
#include "prepare/crawl/crawler.hpp"
#include "runtime/pending_file.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr const char* crawl_examples = R"(Examples:
  lodgraph crawl dead --from dbr:Grateful_Dead --depth 2 --along dbo:associatedBand,owl:sameAs
  lodgraph crawl people --from https://example.org/people/ --only-prefix https://example.org/

An interrupted crawl goes on from the cache when the command is given again.)";

constexpr unsigned deepest_crawl = 1'000'000;

struct CrawlOptions {
  std::string name;
  std::vector<std::string> starts;
  std::vector<std::string> along;
  unsigned depth = web::CrawlPlan().depth;
  Prefixes prefixes;
  web::WebOptions web;
};

// A crawl may replace an earlier crawl, and nothing else.
void require_crawlable(Workspace& workspace, const Dataset& dataset) {
  const fs::path folder = workspace.folder_of(dataset);
  require_replaceable(folder / crawl_file_name, web::crawl_signature);
  const auto is_other = [](const Resource& resource) {
    return resource.origin == user_origin && last_part_of(resource.url) != crawl_file_name;
  };
  const bool is_crawl = workspace.has_prepared_graph(dataset) &&
                        is_of_crawl(PreparedGraph(workspace.open_graph(dataset)).provenance());
  if (std::ranges::any_of(workspace.existing_catalog().resources(dataset), is_other) ||
      (workspace.has_any_graph(dataset) && !is_crawl))
    fail("there is a dataset '{}' already, and it is no crawl", dataset.name);
}

ExitStatus prepare_crawl(Workspace& workspace, const Dataset& dataset, const Context& context) {
  Job job;
  job.name = job.read.name = dataset.name;
  job.folder = workspace.folder_of(dataset);
  job.prepares = job.has_new_source = true;
  job.read.sources = {{job.folder / crawl_file_name, {}}};
  job.size = size_on_disk(job.folder / crawl_file_name);
  return run_jobs({job}, context, [&](std::size_t /*index*/, const JobResult& result) {
    record_result(workspace.catalog(), dataset, job, result, context.display);
  });
}

ExitStatus crawl_dataset(const CrawlOptions& options, const Context& context) {
  if (options.name.empty()) fail<UsageError>("a dataset's name cannot be empty");
  const std::vector<std::string> starts = terms_of_typed_iris(options.starts, options.prefixes);
  const std::vector<std::string> along = terms_of_typed_iris(options.along, options.prefixes);
  adopt_budget(budget_of(context.settings));
  Workspace workspace(context.settings.workspace);
  const Dataset dataset = workspace.listed_or_new(options.name);
  require_crawlable(workspace, dataset);
  const fs::path folder = workspace.folder_of(dataset);
  const File lock = lock_folder(
      folder, [&] { context.display.note(dataset.name, "waiting for another crawl of this dataset"); });
  ExitStatus status = ExitStatus::done;
  {
    DisplayReporter reporter(context.display, dataset.name);
    web::Web web(starting_from(starts, options.web, context.settings), reporter);
    PendingFile dump(folder / crawl_file_name);
    const web::CrawlResult result = crawl(web, {options.depth, {along.begin(), along.end()}}, dump.file());
    status = conclude(web, false, context.display);
    if (result.statements == 0) fail("{}: no document has a statement, so no dataset was made", dataset.name);
    reporter.note(fmt::format("crawled {} in {}{}", counted(result.statements, "statement"),
                              counted(result.documents, "document"),
                              result.is_cut_short ? ", and stopped at --max-documents" : ""));
    dump.publish();
  }
  return std::max(status, prepare_crawl(workspace, workspace.catalog().find_or_add(dataset.name), context));
}

}  // namespace

Command add_crawl_command(CLI::App& app) {
  const auto options = std::make_shared<CrawlOptions>();
  CLI::App& command =
      *app.add_subcommand("crawl", "Make a dataset by looking IRIs up, breadth first")->footer(crawl_examples);
  command.add_option("NAME", options->name, "The dataset to make")->required()->type_name("");
  command.add_option("--from", options->starts, "Where to start")->required()->option_text("IRI...");
  command.add_option("--depth", options->depth, "How many links to follow from a start (default: 2)")
      ->option_text("N")
      ->check(CLI::Range(0U, deepest_crawl));
  command
      .add_option("--along", options->along, "Follow only these predicates (default: every subject and object)")
      ->option_text("P1,P2...")
      ->delimiter(',')
      ->allow_extra_args(false);
  add_prefix_option(command, options->prefixes);
  add_web_options(command, options->web, options->prefixes);
  return {&command, [options](const Context& context) { return crawl_dataset(*options, context); }};
}

}  // namespace lodgraph
