#include <set>

#include "cmd/commands.hpp"
#include "cmd/job_needs.hpp"
#include "cmd/record.hpp"
#include "cmd/slurm/cluster.hpp"
#include "cmd/sources.hpp"
#include "cmd/web_options.hpp"
#include "runtime/url.hpp"

namespace lodgraph {
namespace {

constexpr const char* prepare_examples = R"(Examples:
  lodgraph prepare --from-file core core.nt.gz
  lodgraph prepare --from-file a a.ttl --from-file b b.dump ntriples --threads 2
  lodgraph prepare --from-file vocab vocab.zip --include '*.ttl' --exclude 'old/*'
  lodgraph prepare --from-db core education-data-gov-uk webisalod --threads 3
  lodgraph prepare --from-db --status failed --timeout 2h --rm-original)";

struct PrepareCommandOptions {
  std::vector<std::vector<std::string>> files;  // NAME SOURCE [SYNTAX]
  DatasetFilter datasets;
  ReadRequest read;
  FetchOptions fetch;
  std::optional<web::WebOptions> contexts;
  bool prepares_again = false;
  bool removes_downloads = false;
  bool writes_lodcc_edgelist = false;
};

void check_files(const std::vector<std::vector<std::string>>& files) {
  std::set<std::string> names;
  int standard_inputs = 0;
  for (const std::vector<std::string>& words : files) {
    if (words.size() < 2 || words.size() > 3 || words[0].empty() || words[1].empty())
      fail<UsageError>("--from-file takes NAME SOURCE [SYNTAX]");
    if (!names.insert(words[0]).second)
      fail<UsageError>("'{}' is named twice; `lodgraph catalog add` gives a dataset several sources", words[0]);
    if (words[1] == "-" && ++standard_inputs > 1) fail<UsageError>("standard input can be read only once");
    if (words.size() == 3) parse_syntax(words[2]);
  }
}

class PrepareBatch {
 public:
  PrepareBatch(const PrepareCommandOptions& options, const Context& context)
      : options_(options), context_(context), workspace_(context.settings.workspace) {}

  ExitStatus run() {
    check_files(options_.files);
    catch_up_with_slurm(workspace_, context_);
    const std::vector<Dataset> listed =
        options_.files.empty() ? workspace_.select_some(options_.datasets) : std::vector<Dataset>();
    workspace_.catalog().transaction([&] {
      for (const std::vector<std::string>& words : options_.files) plan_file(words);
      for (const Dataset& dataset : listed) plan_listed(dataset);
    });
    if (jobs_.empty() && up_to_date_ == 0) context_.display.note({}, "no dataset is selected");
    const ExitStatus status =
        run_batch(jobs_, context_, [&](std::size_t index, const JobResult& result) { finish(index, result); });
    if (up_to_date_ != 0)
      context_.display.note(
          {}, fmt::format("{} up to date; --overwrite-nt prepares all again", counted(up_to_date_, "dataset")));
    return status;
  }

 private:
  // Globs that are given replace the dataset's own, and an empty one just clears them.
  void settle_members(Dataset& dataset, PrepareOptions& options) {
    const auto settle = [&](std::string_view flag, std::vector<std::string>& given,
                            std::vector<std::string>& remembered) {
      if (!given.empty()) {
        remembered = given;
      } else if (!remembered.empty()) {
        context_.display.note(dataset.name, fmt::format("using {0} '{1}' as before; {0} '' forgets it", flag,
                                                        CLI::detail::join(remembered, "' '")));
      }
      std::erase(remembered, "");
      given = remembered;
    };
    const bool are_given = !options.include.empty() || !options.exclude.empty();
    settle("--include", options.include, dataset.include);
    settle("--exclude", options.exclude, dataset.exclude);
    if (are_given) workspace_.catalog().remember_members(dataset);
  }

  Job& add_job(Dataset dataset) {
    Job& job = jobs_.emplace_back();
    job.read = options_.read;
    job.name = job.read.name = dataset.name;
    job.folder = workspace_.folder_of(dataset);
    job.prepares = true;
    job.download.network = options_.fetch.download.network;
    if (options_.contexts) job.contexts = starting_from({}, *options_.contexts, context_.settings);
    job.removes_downloads = options_.removes_downloads;
    job.writes_lodcc_edgelist = options_.writes_lodcc_edgelist;
    settle_members(dataset, job.read.options);
    datasets_.push_back(std::move(dataset));
    return job;
  }

  void plan_file(const std::vector<std::string>& words) {
    Job& job = add_job(workspace_.catalog().find_or_add(words[0]));
    job.has_new_source = true;
    if (words.size() == 3) job.read.syntax = parse_syntax(words[2]);
    const std::string source = locate_source(words[1], job.folder);
    if (is_network_url(source))
      return add_sources(job, datasets_.back(), {users_resource(source)}, options_.fetch);
    job.read.sources = {{source, {}}};
    job.size = size_on_disk(source);
  }

  // Or else a plain --from-db would quietly replace a graph with a different one.
  void keep_earlier_options(Job& job, PrepareOptions earlier) {
    PrepareOptions plain;
    earlier.include = plain.include = job.read.options.include;
    earlier.exclude = plain.exclude = job.read.options.exclude;
    if (job.read.options != plain || earlier == plain) return;
    context_.display.note(job.name, "keeping the options of its last graph; --overwrite-nt uses the defaults");
    job.read.options = earlier;
  }

  void plan_listed(const Dataset& dataset) {
    const std::vector<Resource> resources = workspace_.catalog().resources(dataset);
    const std::optional<GraphRecord> graph = workspace_.catalog().current_graph(dataset);
    if (graph && workspace_.has_any_graph(dataset) &&
        (resources.empty() || (graph->inputs.empty() && !options_.prepares_again))) {
      ++up_to_date_;  // it came from a pipe, or from lodcc
      return;
    }
    Job& job = add_job(dataset);
    add_sources(job, dataset, resources, options_.fetch);
    for (const Resource& resource : resources) {
      if (resource.origin == user_origin && !job.read.syntax)
        job.read.syntax = syntax_called(resource.media_type);
    }
    if (!graph || options_.prepares_again || !lodcc_file_in(job.folder).empty()) return;
    keep_earlier_options(job, parse_provenance(graph->provenance).options);
    job.known_inputs = graph->inputs;
    job.known_checksum = graph->checksum;
  }

  void finish(std::size_t index, const JobResult& result) {
    record_result(workspace_.catalog(), datasets_[index], jobs_[index], result, context_.display);
    up_to_date_ += result.was_up_to_date ? 1 : 0;
  }

  const PrepareCommandOptions& options_;
  const Context& context_;
  Workspace workspace_;
  std::vector<Dataset> datasets_;
  std::vector<Job> jobs_;  // one for each
  std::size_t up_to_date_ = 0;
};

}  // namespace

Command add_prepare_command(CLI::App& app) {
  const auto options = std::make_shared<PrepareCommandOptions>();
  CLI::App& command =
      *app.add_subcommand("prepare", "Download dumps if need be, and read them into prepared graphs")
           ->footer(prepare_examples);
  CLI::Option* const from_file =
      command
          .add_option("--from-file", options->files,
                      "SOURCE is looked for as typed, then in dumps/NAME/; may be repeated")
          ->option_text("NAME SOURCE [SYNTAX]");
  CLI::Option* const from_db = add_from_db_option(command, options->datasets)->excludes(from_file);
  command.add_flag("--overwrite-nt", options->prepares_again, "Also prepare the graphs that are up to date");
  command.add_flag("--rm-original", options->removes_downloads,
                   "Delete lodgraph's downloads once the graph is safe");
  command.add_flag("--keep-edgelists", options->writes_lodcc_edgelist,
                   "Also write data.edgelist.csv, as lodcc does");
  add_reading_options(command, options->read);
  add_graph_options(command, options->read.options);
  add_download_options(command, options->fetch);
  add_context_options(command, options->contexts);
  return {&command, [=](const Context& context) {
            if (from_file->empty() && from_db->empty())
              fail<UsageError>("`prepare` needs --from-file or --from-db");
            return PrepareBatch(*options, context).run();
          }};
}

}  // namespace lodgraph
