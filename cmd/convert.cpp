#include "prepare/convert.hpp"

#include "cmd/commands.hpp"
#include "cmd/typed_files.hpp"
#include "cmd/web_options.hpp"
#include "prepare/unpack/source_files.hpp"

namespace lodgraph {
namespace {

constexpr const char* convert_examples = R"(Examples:
  lodgraph convert ontology.owl -o ontology.nt
  lodgraph convert dump.trig.gz --to nquads | head
  lodgraph convert data.txt turtle --strict --base http://example.org/)";

struct ConvertOptions {
  std::string source;
  std::string syntax;
  std::string target_syntax = "ntriples";
  fs::path output;
  ReadRequest read;
  NetworkOptions network;
  std::optional<web::WebOptions> contexts;
};

// The file may be a part of the dump or the output of an earlier run, and only the user knows which.
void refuse_output_among_sources(const ConvertOptions& options) {
  if (!fs::is_directory(options.source) || !fs::is_regular_file(options.output)) return;
  const fs::path inside = fs::relative(options.output, options.source);
  const PrepareOptions& chosen = options.read.options;
  if (inside.empty() || *inside.begin() == ".." || matches_any(chosen.exclude, inside)) return;
  if (!chosen.include.empty() && !matches_any(chosen.include, inside)) return;
  fail<UsageError>("{} lies in the folder that is read; write elsewhere, or leave it out with --exclude",
                   options.output.string());
}

ExitStatus convert_source(const ConvertOptions& options, const Context& context) {
  refuse_output_among_sources(options);
  adopt_budget(budget_of(context.settings));
  ReadRequest request = request_for(options.source, options.read);
  if (!options.syntax.empty()) request.syntax = parse_syntax(options.syntax);
  DisplayReporter reporter(context.display, request.name);
  if (options.contexts) request.load_context = web_context_loader(*options.contexts, options.network, reporter);
  write_output(options.output, [&](const File& out) {
    const ReadCounts counts = convert(request, options.target_syntax == "nquads", out, reporter);
    if (counts.files_read == 0 && (counts.files_skipped != 0 || !counts.complete))
      fail("{}: there is no RDF in it", options.source);
  });
  return ExitStatus::done;
}

}  // namespace

Command add_convert_command(CLI::App& app) {
  const auto options = std::make_shared<ConvertOptions>();
  CLI::App& command =
      *app.add_subcommand("convert", "Stream any dump as N-Triples or N-Quads, in constant memory")
           ->footer(convert_examples);
  command.add_option("SOURCE", options->source, "A file, archive or folder, or - for standard input")
      ->required()
      ->type_name("");
  command.add_option("SYNTAX", options->syntax, "The same as --syntax")->type_name("");
  command
      .add_option("--to", options->target_syntax, "Only N-Quads keeps the names of graphs (default: ntriples)")
      ->transform(one_of({"ntriples", "nquads"}))
      ->type_name("");
  add_output_option(command, options->output);
  add_reading_options(command, options->read);
  add_context_options(command, options->contexts);
  add_network_options(command, options->network);
  return {&command, [options](const Context& context) { return convert_source(*options, context); }};
}

}  // namespace lodgraph
