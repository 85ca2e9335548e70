#include "cmd/commands.hpp"
#include "cmd/job.hpp"
#include "cmd/stored_results.hpp"
#include "measures/features.hpp"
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
  RowChoice rows;
  ViewFilter view;
  Format format = Format::csv;
  bool as_study = false;
  bool with_all_views = false;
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
  record.append_range(fields);
}

// Those whose stored value an earlier release computed in another way.
std::string outdated_measures(const ResultRow& row) {
  std::vector<std::string_view> names;
  for (const Measure& measure : all_measures()) {
    const auto stored = row.results.find(measure.name);
    if (stored != row.results.end() && stored->second.version != measure.version) names.push_back(measure.name);
  }
  return CLI::detail::join(names, " ");
}

Record wide_record(const ResultRow& row) {
  const Provenance provenance =
      row.graph.provenance.empty() ? Provenance() : parse_provenance(row.graph.provenance);
  Record record = result_header(row.dataset.name, provenance.counts, row.engine);
  const auto add_measures = [&](bool core) {
    for (const Measure& measure : all_measures()) {
      if (is_core_feature(measure.feature) == core)
        record.push_back({std::string(measure.name), row.value_of(measure.name)});
    }
  };
  add_measures(true);
  const Description& about = row.dataset.description;
  const Record fields{{"title", about.title},
                      {"domain", about.domain},
                      {"licence", about.licence},
                      {"declared_triples", null_if_zero(about.triples)},
                      {"probable_fragment", is_probable_fragment(row.dataset, row.graph.edges)}};
  record.append_range(fields);
  add_provenance(row, provenance, record);
  record.push_back({"view", row.view});
  add_measures(false);
  record.push_back({"outdated", outdated_measures(row)});
  return record;
}

ExitStatus print_results(const ResultsOptions& options, const Context& context) {
  Workspace workspace(context.settings.workspace);
  RowChoice choice = options.rows;
  choice.view = options.with_all_views ? std::nullopt : std::optional(describe(options.view));
  std::vector<ResultRow> rows = stored_rows(workspace, choice);
  if (rows.empty()) context.display.note({}, "no such results are stored; `lodgraph analysis` computes them");
  // The study's columns have no place to mark them.
  if (options.as_study && options.rows.datasets.names.empty()) {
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
  command.add_option("NAME", options->rows.datasets.names, "The datasets (default: all that have results)")
      ->type_name("");
  add_filter_options(command, options->rows.datasets);
  add_format_option(command, options->format);
  command.add_option("--engine", options->rows.engine, "Only this engine's values")
      ->transform(one_of({"openmp", "igraph"}))
      ->type_name("");
  CLI::Option* const study =
      command.add_flag("--study", options->as_study, "In the columns of the study of 2017");
  command.add_flag("--history", options->rows.with_history, "Also the rows of each dataset's earlier graphs")
      ->excludes(study);
  add_view_options(command, options->view);
  command.add_flag("--all-views", options->with_all_views, "A row for each view that has been analysed")
      ->excludes(study, "--without-literals", "--without-predicate");
  return {&command, [options](const Context& context) { return print_results(*options, context); }};
}

}  // namespace lodgraph
