#include "cmd/commands.hpp"
#include "cmd/typed_files.hpp"
#include "prepare/rdf/sniff.hpp"
#include "prepare/unpack/extract.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr const char* unpack_examples = R"(Examples:
  lodgraph unpack dump.tar.gz --list
  lodgraph unpack dump.zip -o unpacked --include '*.ttl')";

struct UnpackOptions {
  std::string source;
  bool lists = false;
  fs::path folder;
  PrepareOptions members;
  Format format = Format::table;
};

Record describe_member(Member& member) {
  const Content content = identify(member, std::nullopt);
  const std::uint64_t size = member.content.drain();
  const bool is_rdf = content.kind == Content::Kind::rdf;
  const std::string_view outcome = content.kind == Content::Kind::other         ? "skipped"
                                   : content.kind == Content::Kind::unsupported ? "not readable yet"
                                                                                : "an error under this name";
  return {{"path", member.name.path.empty() ? member.name.label : member.name.path},
          {"syntax", is_rdf ? Value(std::string(name_of(content.syntax))) : Value()},
          {"bytes", count_value(size)},
          {"note", is_rdf ? std::string() : fmt::format("{}: {}", content.description, outcome)}};
}

ExitStatus unpack_source(const UnpackOptions& options, const Context& context) {
  if (options.lists == !options.folder.empty()) fail<UsageError>("`unpack` needs either --list or -o FOLDER");
  adopt_budget(budget_of(context.settings));
  DisplayReporter reporter(context.display, dataset_name_of(options.source));
  MemberWalker walker({{options.source, {}}}, {options.members.include, options.members.exclude});
  std::optional<Extractor> extractor;
  if (!options.lists) extractor.emplace(options.folder);

  std::vector<Record> records;
  std::uint64_t members = 0;
  ExitStatus status = ExitStatus::done;
  while (std::optional<Member> member = walker.next()) {
    try {
      if (extractor) {
        extractor->extract(*member);
      } else {
        records.push_back(describe_member(*member));
      }
      reporter.progress({"unpacking", ++members, "files", walker.fraction_read()});
    } catch (const DamagedInput& damage) {
      context.display.error({}, fmt::format("{}: {}", member->name.label, damage.what()));
      status = ExitStatus::failed;
    }
  }
  RecordPrinter(options.format, context.display).print_all(records);
  if (extractor)
    reporter.note(fmt::format("extracted {} to {}", counted(members, "file"), options.folder.string()));
  return status;
}

}  // namespace

Command add_unpack_command(CLI::App& app) {
  const auto options = std::make_shared<UnpackOptions>();
  CLI::App& command =
      *app.add_subcommand("unpack", "List or extract the files inside a dump")->footer(unpack_examples);
  command.add_option("SOURCE", options->source, "A file, archive or folder, or - for standard input")
      ->required()
      ->type_name("");
  command.add_flag("--list", options->lists, "List each file with its syntax, checking all checksums");
  command.add_option("-o,--output", options->folder, "Extract here, fully unpacked; nothing is replaced")
      ->option_text("FOLDER");
  add_member_options(command, options->members);
  add_format_option(command, options->format);
  return {&command, [options](const Context& context) { return unpack_source(*options, context); }};
}

}  // namespace lodgraph
