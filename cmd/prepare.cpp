#include <set>

#include "cmd/commands.hpp"
#include "cmd/supervisor.hpp"
#include "cmd/workspace.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr const char* prepare_examples = R"(Examples:
  lodgraph prepare --from-file core core.nt.gz
  lodgraph prepare --from-file a a.ttl --from-file b b.dump ntriples --threads 2
  lodgraph prepare --from-file vocab vocab.zip --include '*.ttl' --exclude 'old/*')";

struct PrepareCommandOptions {
  std::vector<std::vector<std::string>> files;  // NAME SOURCE [SYNTAX]
  ReadRequest read;
};

std::vector<Job> jobs_as_typed(const PrepareCommandOptions& options) {
  std::vector<Job> jobs;
  std::set<std::string> names;
  for (const std::vector<std::string>& words : options.files) {
    if (words.size() < 2 || words.size() > 3 || words[0].empty())
      fail<UsageError>("--from-file takes NAME SOURCE [SYNTAX]");
    if (!names.insert(words[0]).second)
      fail<UsageError>("'{}' is named twice; put its files in one folder", words[0]);
    Job& job = jobs.emplace_back();
    job.read = options.read;
    job.name = job.read.name = words[0];
    job.read.sources = {words[1]};
    if (words.size() == 3) job.read.syntax = parse_syntax(words[2]);
  }
  if (std::ranges::count_if(jobs, [](const Job& job) { return job.read.sources.front() == "-"; }) > 1) {
    fail<UsageError>("standard input can be read only once");
  }
  return jobs;
}

// Globs that are given replace the dataset's own, and an empty one just clears them.
void settle_members(Dataset& dataset, PrepareOptions& options, Catalog& catalog, Display& display) {
  const auto settle = [&](std::string_view flag, std::vector<std::string>& given,
                          std::vector<std::string>& remembered) {
    if (!given.empty()) {
      remembered = given;
    } else if (!remembered.empty()) {
      display.note(dataset.name, fmt::format("using {0} '{1}' as before; {0} '' forgets it", flag,
                                             CLI::detail::join(remembered, "' '")));
    }
    std::erase(remembered, "");
    given = remembered;
  };
  settle("--include", options.include, dataset.include);
  settle("--exclude", options.exclude, dataset.exclude);
  catalog.remember_members(dataset);
}

ExitStatus prepare_datasets(const PrepareCommandOptions& options, const Context& context) {
  std::vector<Job> jobs = jobs_as_typed(options);
  Workspace workspace(context.settings.workspace);
  Catalog& catalog = workspace.catalog();
  std::vector<Dataset> datasets;
  catalog.transaction([&] {
    for (Job& job : jobs) {
      Dataset& dataset = datasets.emplace_back(catalog.find_or_add(job.name));
      settle_members(dataset, job.read.options, catalog, context.display);
      job.folder = workspace.folder_of(dataset);
      std::string& source = job.read.sources.front();
      std::error_code error;
      if (source != "-" && !fs::exists(source, error) && fs::exists(job.folder / source, error))
        source = job.folder / source;
      job.size = jobs.size() > 1 ? size_on_disk(source) : 0;
    }
  });

  return run_jobs(jobs, context, [&](std::size_t index, const JobResult& result) {
    const Dataset& dataset = datasets[index];
    catalog.transaction([&] {
      if (!result.graph_checksum.empty())
        catalog.record_graph(dataset, result.graph_checksum, to_json_text(result.provenance));
      catalog.record_step(dataset, outcome_of("prepare", result));
    });
    if (!result.error.empty()) return;
    context.display.note(dataset.name, fmt::format("prepared {} vertices and {} from {} in {}",
                                                   with_commas(result.vertices), counted(result.edges, "edge"),
                                                   counted(result.provenance.counts.statements, "statement"),
                                                   human_duration(result.seconds)));
  });
}

}  // namespace

Command add_prepare_command(CLI::App& app) {
  const auto options = std::make_shared<PrepareCommandOptions>();
  CLI::App& command =
      *app.add_subcommand("prepare", "Read dumps once, into prepared graphs")->footer(prepare_examples);
  command
      .add_option("--from-file", options->files,
                  "SOURCE is looked for as typed, then in dumps/NAME/; may be repeated")
      ->option_text("NAME SOURCE [SYNTAX]")
      ->required();
  add_reading_options(command, options->read);
  add_graph_options(command, options->read.options);
  return {&command, [options](const Context& context) { return prepare_datasets(*options, context); }};
}

}  // namespace lodgraph
