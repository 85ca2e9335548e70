#include "cmd/commands.hpp"
#include "cmd/job.hpp"
#include "measures/registry.hpp"
#include "runtime/url.hpp"

namespace lodgraph {
namespace {

constexpr const char* results_examples = R"(Examples:
  lodgraph catalog results > results.csv
  lodgraph catalog results core --history --format json
  lodgraph catalog results --study > study.csv)";

// Those of the table that was published with the study of 2017, after id, name and domain.
constexpr std::array study_columns{"n",
                                   "m",
                                   "avg_degree",
                                   "max_degree",
                                   "max_in_degree",
                                   "max_out_degree",
                                   "h_index_d",
                                   "h_index_u",
                                   "fill",
                                   "reciprocity",
                                   "pseudo_diameter",
                                   "fill_overall",
                                   "parallel_edges",
                                   "m_unique",
                                   "max_pagerank",
                                   "max_in_degree_centrality",
                                   "max_out_degree_centrality",
                                   "max_degree_centrality",
                                   "powerlaw_exponent_degree",
                                   "powerlaw_exponent_degree_dmin",
                                   "powerlaw_exponent_in_degree",
                                   "powerlaw_exponent_in_degree_dmin",
                                   "stddev_in_degree",
                                   "stddev_out_degree",
                                   "coefficient_variation_in_degree",
                                   "coefficient_variation_out_degree",
                                   "var_in_degree",
                                   "var_out_degree",
                                   "centralization_degree"};

struct ResultsOptions {
  DatasetFilter datasets;
  Format format = Format::csv;
  std::string engine;
  bool as_study = false;
  bool with_history = false;
};

struct ResultRow {
  Dataset dataset;
  GraphRecord graph;
  std::string engine;
  StoredResults results;

  [[nodiscard]] Value value_of(std::string_view measure) const {
    const auto found = results.find(measure);
    return found == results.end() ? Value() : found->second.value;
  }
};

Record study_record(const ResultRow& row) {
  std::string domain = row.dataset.description.domain;
  if (!domain.empty() && is_lower(domain.front())) domain.front() -= 'a' - 'A';
  Record record{{"id", row.dataset.id}, {"name", row.dataset.name}, {"domain", domain}};
  for (const std::string column : study_columns)
    record.push_back({column, row.value_of(column == "avg_degree" ? "mean_degree" : column)});
  return record;
}

void add_provenance(const ResultRow& row, const Provenance& provenance, Record& record) {
  const auto latest =
      std::ranges::max_element(row.results, {}, [](const auto& result) { return result.second.computed_at; });
  const StoredResult computed = latest == row.results.end() ? StoredResult() : latest->second;
  const std::vector<Receipt> downloads = parse_downloads(row.graph.downloads);
  const auto of_each = [&](auto spell) { return CLI::detail::join(downloads, spell, " "); };
  const Record fields{
      {"current", row.graph.is_current},
      {"graph_checksum", row.graph.checksum},
      {"prepared_at", row.graph.made_at},
      {"computed_at", computed.computed_at},
      {"program_version", computed.program_version},
      {"options", to_json_text(provenance.options)},
      {"sources", CLI::detail::join(provenance.sources, " ")},
      {"download_urls", of_each([](const Receipt& receipt) { return encode_for_request(receipt.url); })},
      {"download_times", of_each([](const Receipt& receipt) { return receipt.time; })},
      {"download_sizes", of_each([](const Receipt& receipt) { return std::to_string(receipt.size); })},
      {"download_sha256", of_each([](const Receipt& receipt) { return receipt.sha256; })}};
  record.insert(record.end(), fields.begin(), fields.end());
}

Record wide_record(const ResultRow& row) {
  const Provenance provenance =
      row.graph.provenance.empty() ? Provenance() : parse_provenance(row.graph.provenance);
  Record record = result_header(row.dataset.name, provenance.counts, row.engine);
  for (const Measure& measure : all_measures())
    record.push_back({std::string(measure.name), row.value_of(measure.name)});
  const Description& about = row.dataset.description;
  const Record fields{{"title", about.title},
                      {"domain", about.domain},
                      {"licence", about.licence},
                      {"declared_triples", about.triples == 0 ? Value() : count_value(about.triples)},
                      {"probable_fragment", is_probable_fragment(row.dataset, row.graph.edges)}};
  record.insert(record.end(), fields.begin(), fields.end());
  add_provenance(row, provenance, record);
  return record;
}

// Without --engine, that which has computed more of the graph's measures; ours on a tie.
std::vector<ResultRow> result_rows(const ResultsOptions& options, Workspace& workspace) {
  Catalog& catalog = workspace.existing_catalog();
  std::vector<ResultRow> rows;
  for (const Dataset& dataset : workspace.select(options.datasets)) {
    for (const GraphRecord& graph : catalog.graphs(dataset)) {
      ResultRow row{dataset, graph, {}, {}};
      for (const std::string engine : {"openmp", "igraph"}) {
        StoredResults results = catalog.results(dataset, graph.checksum, engine);
        if (results.size() <= row.results.size() || (!options.engine.empty() && engine != options.engine))
          continue;
        row.engine = engine;
        row.results = std::move(results);
      }
      if (!row.results.empty() && (graph.is_current || options.with_history)) rows.push_back(std::move(row));
    }
  }
  return rows;
}

ExitStatus print_results(const ResultsOptions& options, const Context& context) {
  Workspace workspace(context.settings.workspace);
  std::vector<ResultRow> rows = result_rows(options, workspace);
  if (rows.empty()) context.display.note({}, "there are no results yet; `lodgraph analysis` computes them");
  // The study's columns have no place to mark them.
  if (options.as_study && options.datasets.names.empty()) {
    const std::size_t left_out = std::erase_if(rows, [](const ResultRow& row) {
      return is_probable_fragment(row.dataset, row.graph.edges) ||
             !parse_provenance(row.graph.provenance).counts.complete;
    });
    if (left_out != 0)
      context.display.note({}, fmt::format("leaving out {}, as incomplete or probably a fragment",
                                           counted(left_out, "dataset")));
  }
  const auto record_of = options.as_study ? study_record : wide_record;
  RecordPrinter printer(options.format, context.display);
  printer.print_header(record_of({}));
  for (const ResultRow& row : rows) printer.print(record_of(row));
  return ExitStatus::done;
}

}  // namespace

Command add_catalog_results_command(CLI::App& catalog) {
  const auto options = std::make_shared<ResultsOptions>();
  CLI::App& command =
      *catalog.add_subcommand("results", "Print the stored measures, one row a dataset; as CSV by default")
           ->footer(results_examples);
  command.add_option("NAME", options->datasets.names, "The datasets (default: all that have results)")
      ->type_name("");
  add_filter_options(command, options->datasets);
  add_format_option(command, options->format);
  command.add_option("--engine", options->engine, "Only this engine's values")
      ->transform(one_of({"openmp", "igraph"}))
      ->type_name("");
  CLI::Option* const study =
      command.add_flag("--study", options->as_study, "In the columns of the study of 2017");
  command.add_flag("--history", options->with_history, "Also the rows of each dataset's earlier graphs")
      ->excludes(study);
  return {&command, [options](const Context& context) { return print_results(*options, context); }};
}

}  // namespace lodgraph
