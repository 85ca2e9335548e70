#include "measures/connectivity/discover.hpp"

#include "cmd/connectivity/subcommands.hpp"
#include "measures/connectivity/names.hpp"
#include "measures/connectivity/set_counts.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr const char* discover_examples = R"(Examples:
  lodgraph connectivity discover nomisma
  lodgraph connectivity discover nomisma --of triples --by enrichment --max-partners 2 --top 3)";

struct DiscoverOptions {
  std::string name;
  IndexOptions index;
  connectivity::Kind kind = connectivity::Kind::entities;
  std::string merit = "common";
  std::size_t most_partners = 3;
  std::size_t top = 5;
  Format format = Format::table;
};

// The first row is the dataset alone.
void print_partners(const connectivity::Plan& plan, const DiscoverOptions& options, Display& display) {
  const auto member = std::ranges::find(plan.members, options.name, &connectivity::Member::name);
  if (member == plan.members.end() || !member->is_dataset)
    fail<UsageError>("{} is not among the chosen datasets", options.name);
  const auto merit =
      std::ranges::find(connectivity::merit_names, options.merit) - connectivity::merit_names.begin();
  connectivity::Discovery found =
      discover(read_direct_counts(plan, options.kind), plan.datasets(),
               static_cast<connectivity::MemberId>(member - plan.members.begin()),
               static_cast<connectivity::Merit>(merit), options.most_partners, options.top);
  found.best.insert(found.best.begin(), {{}, found.elements, 0, 0});
  const connectivity::Names names(plan);
  std::vector<Record> records;
  records.reserve(found.best.size());
  for (const connectivity::Partners& partners : found.best) {
    records.push_back({{"of", std::string(name_of(options.kind))},
                       {"partners", count_value(partners.datasets.size())},
                       {"common", count_value(partners.common)},
                       {"overlap", count_value(partners.overlap)},
                       {"coverage", count_value(found.elements + partners.enrichment)},
                       {"enrichment", count_value(partners.enrichment)},
                       {"unique", count_value(found.unique)},
                       {"datasets", names.list(partners.datasets)}});
  }
  display.note(options.name, fmt::format("{} of its {} {} are in no other dataset", with_commas(found.unique),
                                         with_commas(found.elements), name_of(options.kind)));
  RecordPrinter(options.format, display).print_all(records);
}

}  // namespace

Command add_discover_command(CLI::App& connectivity) {
  const auto options = std::make_shared<DiscoverOptions>();
  CLI::App& command =
      *connectivity
           .add_subcommand("discover", "Find the best datasets to pair with one, and how much of it is unique")
           ->footer(discover_examples);
  command.add_option("NAME", options->name, "The dataset")->required()->type_name("");
  add_dataset_arguments(command, options->index);
  add_kind_option(command, options->kind);
  command
      .add_option("--by", options->merit,
                  "Its elements that all hold (the default), or that any holds; the union; what they add")
      ->transform(one_of({connectivity::merit_names.begin(), connectivity::merit_names.end()}))
      ->type_name("");
  add_count_option(command, "-k,--max-partners", options->most_partners,
                   "Choices of 1 to N datasets (default: 3)");
  add_count_option(command, "--top", options->top, "The N best of each size (default: 5)");
  add_format_option(command, options->format);
  return {&command, [options](const Context& context) {
            Workspace workspace(context.settings.workspace);
            (void)workspace.open_graph(workspace.known_dataset(options->name));
            if (!options->index.datasets.names.empty()) options->index.datasets.names.push_back(options->name);
            options->index.subject = options->name;
            return with_index(options->index, context, [&](const connectivity::Plan& plan) {
              print_partners(plan, *options, context.display);
            });
          }};
}

}  // namespace lodgraph
