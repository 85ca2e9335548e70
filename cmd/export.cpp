#include "cmd/export.hpp"

#include "cmd/commands.hpp"
#include "cmd/job.hpp"
#include "graph/export.hpp"
#include "graph/vocabulary.hpp"
#include "measures/export/vertices.hpp"
#include "prepare/rdf/iri.hpp"
#include "prepare/rdf/terms.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr const char* export_examples = R"(Examples:
  lodgraph export core --to ntriples -o core.nt
  lodgraph export core --to edgelist > core.edges
  lodgraph export core --to void --iri https://example.org/void#core -o void.ttl
  lodgraph export core --to vertices --top 100 --by pagerank
  lodgraph export core --to graphml --without-literals -o core.graphml)";

struct ExportOptions {
  std::string name;
  std::string form;
  fs::path output;
  ViewFilter view;
  VertexOrder order;
  std::string iri;
};

std::string literal_of(std::string_view text) {
  std::string term;
  append_literal(term, is_utf8(text) ? text : printable(text), {}, {});
  return term;
}

// An address as an IRI, and anything else as a literal.
std::string link_or_literal(const std::string& text) {
  if (!is_network_url(text)) return literal_of(text);
  const auto is_illegal = [is_text = is_utf8(text)](char c) {
    return illegal_in_iri.contains(c) || (!is_text && !is_ascii(c));
  };
  return '<' + percent_encoded(without_credentials(text), is_illegal) + '>';
}

ExitStatus export_dataset(const ExportOptions& options, const Context& context) {
  adopt_budget(budget_of(context.settings));
  Workspace workspace(context.settings.workspace);
  const Dataset dataset = workspace.known_dataset(options.name);
  const PreparedGraph prepared(workspace.open_graph(dataset));
  DisplayReporter reporter(context.display, options.name);
  note_unused_filter(prepared, options.view, reporter);
  const GraphView graph(prepared, options.view);
  write_output(options.output, [&](const File& out) {
    if (options.form == "ntriples") return export_ntriples(graph, out, reporter);
    if (options.form == "edgelist") return export_edgelist(graph, out, reporter);
    if (options.form == "graphml") return export_graphml(graph, out, reporter);
    if (options.form == "vertices") return export_vertices(graph, options.order, out, reporter);
    VoidHeader header = void_header_of(
        dataset, workspace.existing_catalog().current_graph(dataset).value_or(GraphRecord()), options.view);
    if (!options.iri.empty()) header.dataset = options.iri;
    export_void(graph, header, out, reporter);
  });
  return ExitStatus::done;
}

}  // namespace

VoidHeader void_header_of(const Dataset& dataset, const GraphRecord& graph, const ViewFilter& view) {
  const auto is_special = [](char c) {
    return !is_letter(c) && !is_digit(c) && c != '-' && c != '.' && c != '_';
  };
  const Description& about = dataset.description;
  VoidHeader header{fmt::format("<urn:lodgraph:{}>", percent_encoded(dataset.name, is_special)),
                    {{"dcterms:title", literal_of(about.title.empty() ? dataset.name : about.title)}}};
  if (!about.licence.empty()) header.properties.emplace_back("dcterms:license", link_or_literal(about.licence));
  if (is_network_url(about.homepage))
    header.properties.emplace_back("foaf:page", link_or_literal(about.homepage));
  if (const std::string left_out = describe(view); !left_out.empty()) {
    header.properties.emplace_back("dcterms:description", literal_of("The dataset " + left_out));
    return header;
  }
  for (const Receipt& receipt : parse_downloads(graph.downloads))
    header.properties.emplace_back("void:dataDump", link_or_literal(receipt.original_url));
  return header;
}

Command add_export_command(CLI::App& app) {
  const auto options = std::make_shared<ExportOptions>();
  CLI::App& command =
      *app.add_subcommand("export", "Write a prepared graph in another form")->footer(export_examples);
  command.add_option("NAME", options->name, "The dataset")->required()->type_name("");
  command
      .add_option("--to", options->form,
                  "The graph itself, a VoID description, or the vertices' measures as CSV")
      ->transform(one_of({"ntriples", "edgelist", "graphml", "void", "vertices"}))
      ->required()
      ->type_name("");
  add_output_option(command, options->output);
  const CLI::Option* const top = command.add_option("--top", options->order.top, "Only the N highest vertices")
                                     ->option_text("N")
                                     ->check(CLI::Range(std::uint64_t{1}, max_vertex_count));
  command.add_option("--by", options->order.by, "Order the vertices by this (default with --top: pagerank)")
      ->transform(one_of({vertex_measures.begin(), vertex_measures.end()}))
      ->type_name("");
  command.add_option("--iri", options->iri, "What VoID calls the dataset (default: urn:lodgraph:NAME)")
      ->option_text("IRI")
      ->transform([](const std::string& typed) { return term_of_typed_iri(typed); });
  add_view_options(command, options->view);
  return {&command, [=](const Context& context) {
            if (!top->empty() && options->order.by.empty()) options->order.by = "pagerank";
            if (!options->order.by.empty() && options->form != "vertices")
              fail<UsageError>("--top and --by go with --to vertices");
            if (!options->iri.empty() && options->form != "void") fail<UsageError>("--iri goes with --to void");
            return export_dataset(*options, context);
          }};
}

}  // namespace lodgraph
