#include "measures/connectivity/lookup.hpp"

#include "cmd/connectivity/subcommands.hpp"
#include "graph/vocabulary.hpp"
#include "runtime/ordered_text.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr const char* lookup_examples = R"(Examples:
  lodgraph connectivity lookup http://dbpedia.org/resource/Athens
  lodgraph connectivity lookup skos:prefLabel --format json)";

constexpr const char* groups_examples = R"(Examples:
  lodgraph connectivity groups --top 20
  lodgraph connectivity groups --without-links dbpedia-links)";

struct LookupOptions {
  std::string iri;
  IndexOptions index;
  std::size_t top = 10;
  Format format = Format::table;
};

constexpr std::array<const char*, 3> singular_kinds{"entity", "property", "class"};

Record dossier_row(const char* what, const std::array<std::string_view, 3>& terms,
                   const std::string& datasets) {
  return {{"row", std::string(what)},
          {"subject", null_if_empty(terms[0])},
          {"predicate", null_if_empty(terms[1])},
          {"object", null_if_empty(terms[2])},
          {"datasets", datasets}};
}

// Terms differ too much in length for columns.
std::string dossier_line(const std::array<std::string_view, 3>& terms, const std::string& datasets) {
  std::string line = " ";
  for (const std::string_view term : terms) line += term.empty() ? "" : ' ' + printable(abbreviated(term));
  return fmt::format("{}  [{}]\n", line, datasets);
}

void print_dossier(const connectivity::Plan& plan, const LookupOptions& options, Display& display) {
  const connectivity::Names names(plan);
  const std::optional<connectivity::Dossier> dossier = look_up(plan, names, options.iri);
  if (!dossier) fail("no chosen dataset has {}", options.iri);
  RecordPrinter printer(options.format, display);
  const auto heading = [&](const std::string& text) {
    if (options.format == Format::table) printer.write(text + '\n');
  };
  const auto line = [&](const char* what, const std::array<std::string_view, 3>& terms,
                        std::span<const connectivity::MemberId> datasets) {
    return options.format == Format::table ? dossier_line(terms, names.list(datasets))
                                           : printer.line_of(dossier_row(what, terms, names.list(datasets)));
  };
  const char* const kind = singular_kinds.at(static_cast<std::size_t>(dossier->kind));
  printer.print_header(dossier_row(kind, {}, {}));
  heading(fmt::format("{} in {}", kind, counted(dossier->datasets.size(), "dataset")));
  printer.write(line(kind, {options.iri}, dossier->datasets));
  heading(counted(dossier->iris.size(), "IRI"));
  for (const auto& [iri, datasets] : dossier->iris) printer.write(line("iri", {iri}, datasets));
  heading(counted(dossier->facts.size(), "fact"));
  Reporter silent;
  write_in_order(File::standard_output(), dossier->facts.size(), {}, silent,
                 [&](std::string& text, std::uint64_t begin, std::uint64_t end) {
                   for (const auto& [terms, datasets] : std::span(dossier->facts).subspan(begin, end - begin))
                     text += line("fact", {names.term(terms[0]), names.term(terms[1]), names.term(terms[2])},
                                  datasets);
                 });
}

void print_groups(const connectivity::Plan& plan, const LookupOptions& options, Display& display) {
  const connectivity::Names names(plan);
  std::vector<Record> records;
  for (const connectivity::LargeGroup& group : largest_groups(plan, options.top)) {
    records.push_back({{"of", std::string(name_of(group.kind))},
                       {"iris", count_value(group.iris)},
                       {"element", std::string(names.term(group.element))},
                       {"linked_by", names.list(group.linked_by)},
                       {"datasets", names.list(group.datasets)}});
  }
  if (records.empty()) display.note({}, "no two IRIs are equivalent");
  RecordPrinter(options.format, display).print_all(records);
}

}  // namespace

Command add_lookup_command(CLI::App& connectivity) {
  const auto options = std::make_shared<LookupOptions>();
  CLI::App& command =
      *connectivity.add_subcommand("lookup", "Show an IRI's equivalents, its datasets, and all facts about it")
           ->footer(lookup_examples);
  command.add_option("IRI", options->iri, "Whole, or with a common prefix")
      ->required()
      ->type_name("")
      ->transform([](const std::string& typed) { return term_of_typed_iri(typed); });
  add_dataset_arguments(command, options->index);
  add_format_option(command, options->format);
  return {&command, [options](const Context& context) {
            return with_index(options->index, context, [&](const connectivity::Plan& plan) {
              print_dossier(plan, *options, context.display);
            });
          }};
}

Command add_groups_command(CLI::App& connectivity) {
  const auto options = std::make_shared<LookupOptions>();
  CLI::App& command =
      *connectivity
           .add_subcommand("groups", "Show the largest groups of equivalent IRIs, and whose links made them")
           ->footer(groups_examples);
  add_dataset_arguments(command, options->index);
  add_count_option(command, "--top", options->top, "How many (default: 10)");
  add_format_option(command, options->format);
  return {&command, [options](const Context& context) {
            return with_index(options->index, context, [&](const connectivity::Plan& plan) {
              print_groups(plan, *options, context.display);
            });
          }};
}

}  // namespace lodgraph
