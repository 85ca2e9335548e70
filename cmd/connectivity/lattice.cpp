#include "measures/connectivity/lattice.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "cmd/connectivity/subcommands.hpp"
#include "measures/connectivity/names.hpp"
#include "measures/connectivity/set_counts.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr const char* lattice_examples = R"(Examples:
  lodgraph connectivity lattice --of entities --min-common 100 --min-level 2 --max-level 5
  lodgraph connectivity lattice stw nomisma bgs --of literals --min-level 1 --format csv
  lodgraph connectivity lattice --of properties --max-level 4 --top 10)";

struct LatticeOptions {
  IndexOptions index;
  connectivity::Kind kind = connectivity::Kind::entities;
  std::size_t min_common = 1;
  connectivity::Levels levels{2, SIZE_MAX};
  std::size_t top = 0;
  Format format = Format::table;
  fs::path output;
};

// A lattice can have billions of rows, so they do not go through a RecordPrinter. No part needs escaping.
class LatticeRows {
 public:
  LatticeRows(const connectivity::Plan& plan, const LatticeOptions& options) : names_(plan) {
    const std::string_view kind = name_of(options.kind);
    for (std::size_t level = 0; level <= plan.datasets(); ++level) {
      starts_.push_back(options.format == Format::csv ? fmt::format("{},{},", kind, level)
                        : options.format == Format::json
                            ? fmt::format(R"({{"of":"{}","level":{},"common":)", kind, level)
                            : fmt::format("{:<10}  {:>5}  ", kind, level));
    }
    if (options.format == Format::csv) layout_ = {"of,level,common,datasets\n", 0, ",", "\n"};
    if (options.format == Format::json) layout_ = {"", 0, R"(,"datasets":")", "\"}\n"};
  }

  [[nodiscard]] std::string_view header() const { return layout_.header; }

  void append(std::string& text, std::span<const connectivity::MemberId> subset, std::uint64_t common) const {
    const fmt::format_int digits(common);
    text += starts_[subset.size()];
    if (digits.size() < layout_.width) text.append(layout_.width - digits.size(), ' ');
    text.append(digits.data(), digits.size()) += layout_.middle;
    names_.append_list(text, subset);
    text += layout_.end;
  }

 private:
  struct Layout {
    std::string_view header = "of          level      common  datasets\n";
    std::size_t width = 10;  // of the count
    std::string_view middle = "  ";
    std::string_view end = "\n";
  };

  connectivity::Names names_;
  std::vector<std::string> starts_;  // by level
  Layout layout_;
};

void write_lattice(const connectivity::Plan& plan, const LatticeOptions& options, const File& out,
                   Display& display) {
  const connectivity::WeightedSets counts = read_direct_counts(plan, options.kind);
  const connectivity::Lattice lattice(counts, plan.datasets(), options.min_common, options.levels);
  const LatticeRows rows(plan, options);
  if (options.top != 0) {
    std::string text(rows.header());
    for (const connectivity::Subset& subset : lattice.best(options.top))
      rows.append(text, subset.datasets, subset.value);
    return out.write(text);
  }
  if (const std::optional<double> size = lattice.size_if_billions(counts)) {
    display.note({}, fmt::format("this will run to billions of rows, roughly {:.0e} or more; --top, "
                                 "--max-level or a higher --min-common give fewer",
                                 *size));
  }
  out.write(rows.header());
  DisplayReporter reporter(display, "lattice");
  const bool is_on_screen = ::isatty(out.descriptor()) != 0;
  std::uint64_t written = 0;
  lattice.stream(
      [&](std::string& text, auto subset, std::uint64_t common) { rows.append(text, subset, common); },
      [&](std::string_view text, std::uint64_t subsets) {
        out.write(text);
        if (!is_on_screen) reporter.progress({"writing", written += subsets, "rows", 0});
      });
}

}  // namespace

Command add_lattice_command(CLI::App& connectivity) {
  const auto options = std::make_shared<LatticeOptions>();
  CLI::App& command =
      *connectivity.add_subcommand("lattice", "Count the common elements of every subset of the datasets")
           ->footer(lattice_examples);
  add_dataset_arguments(command, options->index);
  add_kind_option(command, options->kind);
  add_count_option(command, "--min-common", options->min_common,
                   "Only subsets with this many in common (default: 1)");
  const CLI::Option* const min_level = add_count_option(command, "--min-level", options->levels.min,
                                                        "The fewest datasets in a subset (default: 2)");
  add_count_option(command, "--max-level", options->levels.max, "The most (default: all)");
  add_count_option(command, "--top", options->top, "Only the N best subsets of each level, in their order");
  add_format_option(command, options->format);
  add_output_option(command, options->output);
  return {&command, [=](const Context& context) {
            if (min_level->empty()) options->levels.min = std::min(options->levels.min, options->levels.max);
            if (options->levels.min > options->levels.max) fail<UsageError>("--min-level is above --max-level");
            return with_index(options->index, context, [&](const connectivity::Plan& plan) {
              write_output(options->output,
                           [&](const File& out) { write_lattice(plan, *options, out, context.display); });
            });
          }};
}

}  // namespace lodgraph
