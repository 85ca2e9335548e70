
#include "cmd/commands.hpp"
#include "cmd/record.hpp"
#include "cmd/stopwatch.hpp"
#include "graph/subset_graph.hpp"
#include "measures/analysis.hpp"
#include "measures/degree.hpp"
#include "runtime/pending_file.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr const char* sample_examples = R"(Examples:
  lodgraph sample core --edges 0.1 --as small
  lodgraph sample core --forest-fire 0.01,0.05,0.25 --as burnt --seed 7 --compare)";

struct MethodFlag {
  const char* name;
  const char* help;
};
// In the order of SamplingMethod.
constexpr auto method_flags = std::to_array<MethodFlag>({
    {"--edges", "This fraction of the edges, uniformly"},
    {"--vertices", "The edges among this fraction of the vertices"},
    {"--walk", "This fraction of the edges, by random walks"},
    {"--forest-fire", "This fraction of the edges, by forest fires"},
    {"--subjects", "This fraction of the edges, as whole descriptions of subjects"},
});

struct SampleOptions {
  std::string name;
  std::string new_name;
  std::array<std::vector<std::string>, method_flags.size()> fractions;
  std::uint64_t seed = 1;
  bool compares = false;
  std::vector<std::string> features;
  Format format = Format::table;
};

// Only an earlier sample may be replaced.
void require_free_name(Workspace& workspace, const std::string& name) {
  const Dataset dataset = workspace.listed_or_new(name);
  const bool is_sample = workspace.has_prepared_graph(dataset) &&
                         PreparedGraph(workspace.open_graph(dataset)).provenance().is_of_sample();
  if (!workspace.existing_catalog().resources(dataset).empty() ||
      (workspace.has_any_graph(dataset) && !is_sample))
    fail("there is a dataset '{}' already, and it is no sample", name);
}

void store_sample(Workspace& workspace, const std::string& name, const GraphView& graph, const EdgeSet& edges,
                  const Provenance& provenance, Display& display) {
  const Stopwatch stopwatch;
  const Dataset dataset = workspace.catalog().find_or_add(name);
  const fs::path folder = workspace.folder_of(dataset);
  create_folder(folder);
  PendingFile pending(folder / graph_file_name);
  pending.sync_in_background();
  DisplayReporter reporter(display, name);
  write_subset_graph(graph, edges, provenance, pending.file(), reporter);
  pending.publish();

  Job job;
  job.folder = folder;
  job.prepares = true;
  JobResult result;
  describe_graph(PreparedGraph(pending.file()), result);
  result.seconds = stopwatch.seconds();
  record_result(workspace.catalog(), dataset, job, result, display);
}

// One row for each measure, and one column for each dataset. The original is the first.
void print_comparison(Workspace& workspace, const std::vector<std::string>& names, const Selection& selection,
                      Format format, Display& display) {
  constexpr auto distances =
      std::to_array<std::pair<const char*, Direction>>({{"ks_distance_degree", Direction::both},
                                                        {"ks_distance_in_degree", Direction::in},
                                                        {"ks_distance_out_degree", Direction::out}});
  std::vector<Record> rows;
  rows.reserve(distances.size() + selection.measures.size());
  for (const auto& [name, direction] : distances) rows.push_back({{"measure", std::string(name)}});
  for (const Measure* measure : selection.measures) rows.push_back({{"measure", std::string(measure->name)}});
  std::vector<DegreeSummary> original;
  for (const std::string& name : names) {
    const PreparedGraph prepared(workspace.open_graph(workspace.known_dataset(name)));
    const GraphView graph(prepared);
    DisplayReporter reporter(display, name);
    Analysis analysis(graph, EngineKind::openmp, reporter);
    for (Record& row : rows) row.push_back({name, {}});
    for (std::size_t i = 0; i < distances.size(); ++i) {
      if (original.size() == i) original.push_back(analysis.degrees(distances.at(i).second));
      rows[i].back().value = distribution_distance(original[i], analysis.degrees(distances.at(i).second));
    }
    std::size_t row = distances.size();
    for (Field& field : measure_all(selection, analysis)) rows[row++].back().value = std::move(field.value);
  }
  RecordPrinter(format, display).print_all(rows);
}

ExitStatus draw_samples(SampleOptions options, const Context& context) {
  const auto is_given = [](const auto& fractions) { return !fractions.empty(); };
  if (std::ranges::count_if(options.fractions, is_given) != 1)
    fail<UsageError>("`sample` needs one of --edges, --vertices, --walk, --forest-fire and --subjects");
  const std::size_t method = std::ranges::find_if(options.fractions, is_given) - options.fractions.begin();
  std::vector<std::string>& fractions = options.fractions.at(method);
  if (options.name.empty()) {
    // In `--edges 0.5 core` the list of fractions has swallowed the name.
    if (fractions.size() == 1) fail<UsageError>("`sample` needs a dataset's NAME");
    options.name = fractions.back();
    fractions.pop_back();
  }
  std::map<double, std::string> names;
  for (const std::string& typed : fractions) {
    const double fraction = parse_fraction(typed);
    names[fraction] =
        fractions.size() == 1 ? options.new_name : fmt::format("{}-{}", options.new_name, fraction);
  }
  const Selection selection = select_features(options.features, {});

  adopt_budget(budget_of(context.settings));
  Workspace workspace(context.settings.workspace);
  const PreparedGraph prepared(workspace.open_graph(workspace.known_dataset(options.name)));
  std::vector<std::string> compared{options.name};
  for (const auto& [fraction, name] : names) {
    if (name == options.name || options.new_name.empty()) fail<UsageError>("a sample needs a name of its own");
    require_free_name(workspace, compared.emplace_back(name));
  }
  const GraphView graph(prepared);
  const std::unique_ptr<Sampler> sampler =
      make_sampler(graph, static_cast<SamplingMethod>(method), options.seed);
  Provenance provenance{{}, prepared.provenance().options, {.complete = prepared.provenance().counts.complete}};
  for (const auto& [fraction, name] : names) {
    const EdgeSet& edges = sampler->grow_to(fraction);
    if (edges.size() == 0) fail("{}: a fraction of {} leaves no edge", name, fraction);
    provenance.sources = {fmt::format("{}{} by {} {} --seed {}", sample_mark, options.name,
                                      method_flags.at(method).name, fraction, options.seed)};
    store_sample(workspace, name, graph, edges, provenance, context.display);
  }
  if (options.compares) print_comparison(workspace, compared, selection, options.format, context.display);
  return ExitStatus::done;
}

}  // namespace

Command add_sample_command(CLI::App& app) {
  const auto options = std::make_shared<SampleOptions>();
  CLI::App& command = *app.add_subcommand("sample", "Make a new dataset of a part of a prepared graph")
                           ->footer(sample_examples);
  command.add_option("NAME", options->name, "The dataset")->type_name("");
  command
      .add_option("--as", options->new_name, "The sample's name; with several fractions, each is added to it")
      ->required()
      ->option_text("NEW");
  for (std::size_t method = 0; method < method_flags.size(); ++method)
    command
        .add_option(method_flags.at(method).name, options->fractions.at(method), method_flags.at(method).help)
        ->option_text("F...")
        ->delimiter(',');
  add_seed_option(command, options->seed);
  CLI::Option* const compare =
      command.add_flag("--compare", options->compares, "Print its measures beside the original's");
  command.add_option("--features", options->features, "Those to compare (default: core)")
      ->option_text("FEATURE...")
      ->delimiter(',')
      ->needs(compare);
  add_format_option(command, options->format)->needs(compare);
  return {&command, [options](const Context& context) { return draw_samples(*options, context); }};
}

}  // namespace lodgraph
