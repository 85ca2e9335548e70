#include "cmd/web_options.hpp"
#include "graph/term.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr const char* cache_examples = R"(Examples:
  lodgraph cache --failed
  lodgraph cache http://dbpedia.org/ --format csv

To empty the cache, delete the folder web-cache of the workspace.)";

struct CacheOptions {
  std::vector<std::string> prefixes;
  bool only_failed = false;
  Format format = Format::table;
};

Record cache_record(const web::WebDocument& document, bool is_brief) {
  Record record{{"document", document.iri},
                {"status", null_if_zero(document.status)},
                {"time", utc_time(document.time)},
                {"media_type", null_if_empty(document.media_type)},
                {"statements", count_value(document.statements)},
                {"error", null_if_empty(document.error)}};
  if (is_brief) return record;
  record.insert(record.end(),
                {{"content_time", document.has_content() ? utc_time(document.content_time) : Value()},
                 {"etag", null_if_empty(document.validators.etag)},
                 {"last_modified", null_if_empty(document.validators.modified)},
                 {"redirect", null_if_empty(document.redirect)},
                 {"location", null_if_empty(document.location)},
                 {"rejected", count_value(document.rejected)}});
  return record;
}

ExitStatus list_cache(const CacheOptions& options, const Context& context) {
  const std::vector<std::string> prefixes = terms_of_typed_iris(options.prefixes, {});
  adopt_budget(budget_of(context.settings));
  const auto listing = web::WebCache(context.settings.workspace / web_cache_name).list();
  std::vector<Record> records;
  for (const web::WebDocument& document : listing.documents) {
    const auto is_prefix = [&](const std::string& term) {
      return document.iri.starts_with(web::document_of(iri_of(term)));
    };
    if ((prefixes.empty() || std::ranges::any_of(prefixes, is_prefix)) &&
        !(options.only_failed && document.error.empty()))
      records.push_back(cache_record(document, options.format == Format::table));
  }
  RecordPrinter printer(options.format, context.display);
  printer.print_header(cache_record({}, false));
  printer.print_all(records);
  for (const fs::path& path : listing.damaged)
    context.display.note(
        {}, fmt::format("{} is damaged; its document is fetched again when it is needed", path.string()));
  if (records.empty())
    context.display.note({},
                         listing.documents.empty() ? "the cache is empty" : "the cache has no such document");
  return ExitStatus::done;
}

}  // namespace

Command add_cache_command(CLI::App& app) {
  const auto options = std::make_shared<CacheOptions>();
  CLI::App& command =
      *app.add_subcommand("cache", "List the documents that were looked up")->footer(cache_examples);
  command.add_option("PREFIX", options->prefixes, "Only the IRIs that start so")->type_name("");
  command.add_flag("--failed", options->only_failed, "Only those whose last request failed");
  add_format_option(command, options->format);
  return {&command, [options](const Context& context) { return list_cache(*options, context); }};
}

}  // namespace lodgraph
