#include "cmd/commands.hpp"
#include "cmd/job_needs.hpp"
#include "cmd/supervisor.hpp"
#include "cmd/typed_files.hpp"
#include "cmd/web_options.hpp"
#include "measures/features.hpp"
#include "runtime/url.hpp"

namespace lodgraph {
namespace {

constexpr const char* run_examples = R"(Examples:
  lodgraph run dump.nt.gz
  lodgraph run a.ttl b.tar.xz folder/ --format csv > measures.csv
  lodgraph run dump.nt --features degree pagerank --format json
  zcat dump.nt.gz | lodgraph run -)";

struct RunOptions {
  std::vector<std::string> sources;
  ReadRequest read;
  NetworkOptions network;
  std::optional<web::WebOptions> contexts;
  AnalysisOptions analysis;
  Format format = Format::table;
};

// In `--features fill a.nt` the list of features has swallowed the source.
void reclaim_sources(std::vector<std::string>& features, std::vector<std::string>& sources) {
  const auto first = std::ranges::find_if(features, [](const std::string& word) {
    return word.find_first_of("./") != std::string::npos || word == "-";
  });
  sources.insert(sources.end(), first, features.end());
  features.erase(first, features.end());
}

ExitStatus run_sources(RunOptions options, const Context& context) {
  reclaim_sources(options.analysis.features, options.sources);
  reclaim_sources(options.analysis.skipped_features, options.sources);
  if (options.sources.empty()) fail<UsageError>("`run` needs a SOURCE");
  const Selection selection = select_features(options.analysis.features, options.analysis.skipped_features);
  if (std::ranges::count(options.sources, "-") > 1) fail<UsageError>("standard input can be read only once");
  for (const std::string& feature : options.analysis.features) {
    if (feature == plots_feature || feature == tables_feature)
      context.display.note({}, "`run` leaves no files, so only `analysis` makes the " + feature);
  }

  std::vector<Job> jobs;
  for (const std::string& source : options.sources) {
    Job& job = jobs.emplace_back();
    job.read = options.read;
    job.name = job.read.name = dataset_name_of(source);
    job.read.sources = {is_network_url(source) ? Source{{}, source} : Source{source, {}}};
    job.download.network = options.network;
    job.contexts = options.contexts;
    job.prepares = job.analyses = true;
    job.size = size_on_disk(source);
    job.engine = options.analysis.engine;
    job.view = options.analysis.view;
    for (const Measure* measure : selection.measures) job.measures.emplace_back(measure->name);
  }

  OrderedPrinter printer(options.format, context.display, jobs.size());
  return run_jobs(jobs, context, [&](std::size_t index, const JobResult& result) {
    if (!result.has_what_fits) return printer.settle(index, {});
    Record record = result_header(jobs[index].name, result.provenance.counts, name_of(options.analysis.engine),
                                  describe(options.analysis.view));
    for (const Measure* measure : selection.measures) {
      const auto found = std::ranges::find(result.values, measure->name, &Field::name);
      record.push_back({std::string(measure->name), found == result.values.end() ? Value() : found->value});
    }
    printer.settle(index, std::move(record));
  });
}

}  // namespace

Command add_run_command(CLI::App& app) {
  const auto options = std::make_shared<RunOptions>();
  CLI::App& command =
      *app.add_subcommand("run", "Measure dumps in one go, leaving no files")->footer(run_examples);
  command
      .add_option("SOURCE", options->sources,
                  "A file, archive, folder or URL, or - for standard input; each is one dataset")
      ->type_name("");
  add_analysis_options(command, options->analysis);
  add_format_option(command, options->format);
  // `run` takes the options of `analysis`. It always does what these two ask.
  command.add_flag("--print-stats,--recompute")->group("");
  add_reading_options(command, options->read);
  add_graph_options(command, options->read.options);
  add_network_options(command, options->network);
  add_context_options(command, options->contexts);
  return {&command, [options](const Context& context) { return run_sources(*options, context); }};
}

}  // namespace lodgraph
