#include <list>

#include "cmd/connectivity/subcommands.hpp"
#include "measures/connectivity/tsv_export.hpp"
#include "runtime/pending_file.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr const char* index_export_examples = R"(Examples:
  lodgraph connectivity export -o indexes
  lodgraph connectivity export -o indexes --table entity-index --table entity-catalog --shared-only)";

struct IndexExportOptions {
  IndexOptions index;
  fs::path folder;
  std::vector<std::string> tables;
  bool shared_only = false;
};

fs::path path_of_table(const IndexExportOptions& options, const connectivity::TsvTable& table) {
  return options.folder == "-" ? options.folder : options.folder / fmt::format("{}.tsv", table.name);
}

ExitStatus export_index(const IndexExportOptions& options, const Context& context) {
  std::vector<connectivity::TsvTable> tables;
  std::ranges::copy_if(connectivity::tsv_tables(), std::back_inserter(tables),
                       [&](const connectivity::TsvTable& table) {
                         return options.tables.empty() || std::ranges::contains(options.tables, table.name);
                       });
  const bool is_to_folder = options.folder != "-";
  if (!is_to_folder && tables.size() != 1)
    fail<UsageError>("`connectivity export` needs -o FOLDER, or one --table for standard output");
  for (const connectivity::TsvTable& table : tables) {
    if (is_to_folder) require_replaceable(path_of_table(options, table), table.header);
  }
  return with_index(options.index, context, [&](const connectivity::Plan& plan) {
    if (is_to_folder) create_folder(options.folder);
    const connectivity::Names names(plan);
    const File standard_output = File::standard_output();
    std::list<PendingFile> files;  // none replaces an earlier table before all are whole
    for (const connectivity::TsvTable& table : tables) {
      DisplayReporter reporter(context.display, std::string(table.name));
      if (is_to_folder) files.emplace_back(path_of_table(options, table)).sync_in_background();
      const File& out = is_to_folder ? files.back().file() : standard_output;
      out.write(table.header);
      table.write_rows({plan, names, options.shared_only, out, reporter});
      if (is_to_folder) files.back().finish_syncing();
    }
    for (PendingFile& file : files) file.publish();
    if (is_to_folder)
      context.display.note(
          {}, fmt::format("wrote {} to {}", counted(tables.size(), "table"), options.folder.string()));
  });
}

}  // namespace

Command add_index_export_command(CLI::App& connectivity) {
  const auto options = std::make_shared<IndexExportOptions>();
  options->folder = "-";
  CLI::App& command =
      *connectivity.add_subcommand("export", "Write the indexes, catalogs and direct counts as TSV")
           ->footer(index_export_examples);
  add_dataset_arguments(command, options->index);
  command.add_option("-o,--output", options->folder, "For the tables")->option_text("FOLDER");
  std::vector<std::string> names;
  for (const connectivity::TsvTable& table : connectivity::tsv_tables()) names.emplace_back(table.name);
  command.add_option("--table", options->tables, "Only this one; may be repeated")
      ->transform(one_of(names))
      ->type_name("")
      ->allow_extra_args(false);
  command.add_flag("--shared-only", options->shared_only, "Only what two datasets or more hold");
  return {&command, [options](const Context& context) { return export_index(*options, context); }};
}

}  // namespace lodgraph
