#include <ranges>

#include "cmd/queried_graph.hpp"
#include "cmd/stream_inputs.hpp"
#include "cmd/typed_files.hpp"
#include "measures/analysis.hpp"
#include "measures/features.hpp"
#include "query/stream/continuous_query.hpp"
#include "query/stream/window_graphs.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr const char* stream_examples = R"(Examples:
  lodgraph stream hubs.rspql --input calls.trig --static people.trig
  lodgraph stream first.rspql --input calls.nq | lodgraph stream second.rspql --input -
  lodgraph stream both.rspql --input :calls=calls.nq --input :texts=texts.nq --lateness PT30S
  lodgraph stream --features degree pagerank --range PT1H --step PT10M --input calls.trig --format csv)";

struct StreamOptions {
  std::string query_file;
  std::vector<std::string> inputs;
  std::vector<std::string> static_files;
  std::string static_dataset;
  std::vector<std::string> ontologies;
  std::string time_predicate = "prov:generatedAtTime";
  query::Schedule schedule;
  query::Time lateness = 0;
  AnalysisOptions analysis;
  std::string format = "table";
};

query::StreamPlan plan_for(const StreamOptions& options, std::vector<query::WindowClause> windows,
                           const Prefixes& prefixes) {
  for (query::WindowClause& window : windows) window.schedule.origin = options.schedule.origin;
  return {windows,
          bind_inputs(options.inputs, windows, prefixes),
          {term_of_typed_iri(options.time_predicate, prefixes), {}},
          options.lateness,
          !options.static_dataset.empty()};
}

ExitStatus answer_query(const StreamOptions& options, const Context& context) {
  if (options.query_file == "-" && (options.inputs.empty() || std::ranges::contains(options.inputs, "-")))
    fail<UsageError>("standard input can be read only once, so --input must name a file");
  query::StreamQuery parsed =
      query::parse_stream_query({read_text(options.query_file), label_of(options.query_file), "file:///"});
  query::StreamPlan plan = plan_for(options, parsed.windows, parsed.query.prefixes);
  query::StaticData data;
  for (const std::string& typed : options.static_files) {
    const auto [graph, path] = split_named_file(typed, "--static", parsed.query.prefixes);
    data.files.push_back({request_for(path), graph});
  }
  adopt_budget(budget_of(context.settings));
  DisplayReporter reporter(context.display, {});
  for (const std::string& path : options.ontologies) read_axioms(request_for(path), parsed.axioms, reporter);
  std::optional<QueriedGraph> dataset;
  if (!options.static_dataset.empty()) data.dataset = &dataset.emplace(options.static_dataset, context).get();

  query::StreamTerms terms(dataset ? &dataset->get() : nullptr);
  RecordPrinter printer(Format::table, context.display);
  query::AnswerWriter writer(parsed, query::result_format(options.format), plan.form.time_predicate,
                             [&](std::string_view text) { printer.write(text); });
  query::ContinuousQuery continuous(parsed, data, terms, writer, reporter);
  plan.form.predicates = continuous.wanted_predicates();
  return sum_up(run_stream(plan, terms, continuous, reporter), plan, context.display);
}

ExitStatus measure_windows(const StreamOptions& options, const Context& context) {
  if (options.schedule.range == 0)
    fail<UsageError>("`stream` needs a QUERY_FILE, or --range to measure each window");
  if (options.format == "tsv") fail<UsageError>("measures are printed as a table, CSV or JSON");
  const Selection selection = select_features(options.analysis.features, options.analysis.skipped_features);
  if (selection.measures.empty()) fail<UsageError>("these features have no measure to print");
  query::Schedule schedule = options.schedule;
  if (schedule.step == 0) schedule.step = schedule.range;
  const query::StreamPlan plan = plan_for(options, {{{}, {}, schedule}}, {});
  adopt_budget(budget_of(context.settings));

  RecordPrinter printer(format_called(options.format), context.display);
  Record record;
  query::StreamTerms terms(nullptr);
  query::WindowGraphs graphs(terms, [&](query::Time close, const PreparedGraph* graph) {
    if (graph != nullptr) {
      Reporter silent;
      const GraphView view(*graph, options.analysis.view);
      Analysis analysis(view, options.analysis.engine, silent);
      record = {{"time", {}}};
      record.append_range(std::views::as_rvalue(measure_all(selection, analysis)));
    }
    record.front().value = query::time_text(close);
    printer.print(record);
  });
  DisplayReporter reporter(context.display, {});
  return sum_up(run_stream(plan, terms, graphs, reporter), plan, context.display);
}

// As ISO 8601 has it, or as the other commands do.
CLI::Option* add_duration_option(CLI::App& command, const std::string& name, query::Time& duration,
                                 const std::string& help) {
  const auto set = [name, &duration](const std::string& typed) {
    try {
      duration = to_lower(typed).starts_with('p')
                     ? query::parse_duration(typed)
                     : std::llround(1e6 * std::stod(time_or_zero_as_number(typed)));
    } catch (const Error& error) {
      fail<UsageError>("{}: {}", name, error.what());
    }
    if (duration == 0 && name != "--lateness") fail<UsageError>("{} cannot be 0", name);
  };
  return command.add_option_function<std::string>(name, set, help)->option_text("DURATION");
}

}  // namespace

Command add_stream_command(CLI::App& app) {
  const auto options = std::make_shared<StreamOptions>();
  CLI::App& command =
      *app.add_subcommand("stream", "Answer an RSP-QL query, or measure, at each window of a stream")
           ->footer(stream_examples);
  CLI::Option* const file = command
                                .add_option("QUERY_FILE", options->query_file,
                                            "The query; left out with --range. The stream is --input")
                                ->type_name("");
  const auto add_files = [&](const std::string& name, std::vector<std::string>& files,
                             const std::string& value_name, const std::string& help) {
    return command.add_option(name, files, help + "; may be repeated")
        ->option_text(value_name)
        ->allow_extra_args(false);
  };
  add_files("--input", options->inputs, "[IRI=]FILE", "TriG or N-Quads (default: -, standard input)");
  add_files("--static", options->static_files, "[IRI=]FILE",
            "Background graphs; the IRI names its default graph")
      ->needs(file);
  command.add_option("--static-dataset", options->static_dataset, "A prepared graph as background")
      ->option_text("NAME")
      ->needs(file);
  add_files("--ontology", options->ontologies, "FILE", "Axioms in RDF")->needs(file);
  command
      .add_option("--time-predicate", options->time_predicate,
                  "Gives an event its time (default: prov:generatedAtTime)")
      ->option_text("IRI");
  const auto set_origin = [options = options.get()](const std::string& typed) {
    const std::optional<query::Time> origin = query::parse_time(typed);
    if (!origin)
      fail<UsageError>("--origin: '{}' is not a date and time such as 2024-01-31T12:00:00Z", printable(typed));
    options->schedule.origin = *origin;
  };
  command
      .add_option_function<std::string>("--origin", set_origin,
                                        "A time at which all windows close (default: the Unix epoch)")
      ->option_text("TIME");
  add_duration_option(command, "--lateness", options->lateness,
                      "Hold each close back this long, for late events");
  command.add_option("--format", options->format, "Of SELECT and of measures")
      ->transform(one_of({"table", "csv", "tsv", "json"}))
      ->type_name("");

  const std::size_t earlier = command.get_options().size();
  add_duration_option(command, "--range", options->schedule.range, "The length of a window, such as PT1H");
  add_duration_option(command, "--step", options->schedule.step,
                      "The time between closes (default: the range)");
  add_analysis_options(command, options->analysis);
  const std::vector<CLI::Option*> all = command.get_options();
  for (CLI::Option* option : std::span(all).subspan(earlier)) {
    if (!option->excludes(file)->get_group().empty()) option->group("Measuring each window");
  }
  return {&command, [options](const Context& context) {
            return (options->query_file.empty() ? measure_windows : answer_query)(*options, context);
          }};
}

}  // namespace lodgraph
