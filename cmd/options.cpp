#include "cmd/options.hpp"

#include <utility>

#include "cmd/typed_files.hpp"
#include "graph/vocabulary.hpp"
#include "prepare/rdf/iri.hpp"
#include "prepare/unpack/packaging.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr unsigned most_threads = 4096;

// Repeatable, and never greedy, so that it can stand before an argument.
void add_glob_option(CLI::App& command, const std::string& name, std::vector<std::string>& globs,
                     const std::string& help) {
  command.add_option(name, globs, help)->type_name("GLOB")->allow_extra_args(false);
}

// The name after --log-file is optional, so in `run --log-file dump.nt` the flag takes the dump.
std::string refuse_input_as_log(const std::string& path) {
  std::error_code too_long;
  const bool is_input =
      fs::is_regular_file(path, too_long) &&
      (dataset_name_of(path) != last_part_of(path) || is_one_of(extension_of(path), {"rq", "rspql", "sparql"}));
  return is_input ? fmt::format("{} is an input, not a log; put --log-file after it", path) : "";
}

}  // namespace

CLI::Validator one_of(std::vector<std::string> names) {
  const std::string description = CLI::detail::join(names, "|");
  const auto check = [names = std::move(names)](std::string& word) {
    const std::string typed = std::exchange(word, to_lower(word));
    if (!std::ranges::contains(names, word)) std::ranges::replace(word, '-', '_');
    if (std::ranges::contains(names, word)) return std::string();
    return fmt::format("there is no '{}'{}", typed, did_you_mean(word, names));
  };
  return {check, description};
}

void add_settings(CLI::App& command, Settings& settings) {
  const auto add = [&](const std::string& name, auto& place, const std::string& value_name,
                       const std::string& help) {
    return command.add_option(name, place, help)->option_text(value_name)->group(shared_group);
  };
  const auto add_flag = [&](const std::string& name, const std::function<void()>& set,
                            const std::string& help) {
    return command.add_flag_callback(name, set, help)->group(shared_group);
  };
  add("--workspace", settings.workspace, "DIR", "Holds lodgraph.db and dumps/NAME/ (default: here)");
  add("--threads", settings.datasets_at_once, "N", "Datasets in parallel")->check(CLI::Range(1U, most_threads));
  add("--threads-openmp", settings.threads_per_dataset, "N",
      "Threads for each dataset (default: share all cores)")
      ->check(CLI::Range(1U, most_threads));
  add_flag(
      "--openmp-disabled", [&settings] { settings.threads_per_dataset = 1; }, "The same as --threads-openmp 1");
  add("--memory", settings.memory, "SIZE", "The memory to use, such as 8G (default: most of what is free)")
      ->transform(size_as_number);
  add("--timeout", settings.timeout_seconds, "TIME",
      "Stop the work on a dataset after this long, such as 90 or 2h")
      ->transform(time_as_number);
  add("--scratch", settings.scratch, "DIR", "For temporary files (default: TMPDIR, or /var/tmp)")
      ->check(CLI::ExistingDirectory);
  add_flag("-q,--quiet", [&settings] { settings.logging.level = LogLevel::error; }, "Show errors only");
  add_flag(
      "--log-info", [&settings] { settings.logging.level = LogLevel::info; },
      "Show notes and progress (the default)");
  add_flag(
      "--log-debug", [&settings] { settings.logging.level = LogLevel::debug; },
      "Also show the start and end of each step");
  add("--log-file", settings.logging.file, "[FILE]", "Also append the messages to FILE (default: lodgraph.log)")
      ->expected(0, 1)
      ->default_str("lodgraph.log")
      ->check(refuse_input_as_log);
}

Budget budget_of(const Settings& settings) {
  Budget budget;
  budget.threads = budget.most_threads =
      settings.threads_per_dataset != 0 ? settings.threads_per_dataset : usable_cores();
  budget.memory = settings.memory != 0 ? settings.memory : usable_memory() / 10 * 9;
  // /tmp is often in memory, and a graph can be larger than that.
  const bool prefers_var_tmp =
      std::getenv("TMPDIR") == nullptr && ::access("/var/tmp", W_OK) == 0;  // NOLINT(*-mt-unsafe)
  budget.scratch = !settings.scratch.empty() ? settings.scratch
                   : prefers_var_tmp         ? "/var/tmp"
                                             : fs::temp_directory_path();
  return budget;
}

CLI::Option* add_count_option(CLI::App& command, const std::string& name, std::size_t& count,
                              const std::string& help) {
  return command.add_option(name, count, help)
      ->option_text("N")
      ->check(CLI::Range(std::int64_t{1}, INT64_MAX / 2));
}

void add_seed_option(CLI::App& command, std::uint64_t& seed) {
  command.add_option("--seed", seed, "The same seed gives the same result (default: 1)")
      ->option_text("N")
      ->check(CLI::NonNegativeNumber);
}

void add_base_option(CLI::App& command, std::string& base, const std::string& help) {
  command.add_option("--base", base, help)->option_text("IRI")->check([](const std::string& iri) {
    return has_scheme(iri) && is_utf8(iri) && !holds_any(iri, illegal_in_iri) ? ""
                                                                              : "this is not an absolute IRI";
  });
}

Format format_called(const std::string& name) {
  return name == "json" ? Format::json : name == "csv" ? Format::csv : Format::table;
}

CLI::Option* add_format_option(CLI::App& command, Format& format) {
  const auto set = [&format](const std::string& name) { format = format_called(name); };
  return command
      .add_option_function<std::string>("--format", set, "A table for people, CSV, or one JSON object a line")
      ->transform(one_of({"table", "csv", "json"}))
      ->type_name("");
}

CLI::Option* add_output_option(CLI::App& command, fs::path& path) {
  return command.add_option("-o,--output", path, "Write here, not to standard output")->option_text("FILE");
}

void add_member_options(CLI::App& command, PrepareOptions& options) {
  add_glob_option(command, "--include", options.include, "Read only the members that match; may be repeated");
  add_glob_option(command, "--exclude", options.exclude, "Leave out the members that match; may be repeated");
}

void add_reading_options(CLI::App& command, ReadRequest& request) {
  PrepareOptions& options = request.options;
  command
      .add_option_function<std::string>(
          "--syntax", [&request](const std::string& word) { request.syntax = parse_syntax(word); },
          "A hint: " + CLI::detail::join(syntax_names(), ", "))
      ->type_name("SYNTAX");
  add_base_option(command, options.base, "The base of relative IRIs (default: file:///NAME/PATH)");
  add_member_options(command, options);
  CLI::Option* const strict =
      command.add_flag("--strict", options.strict, "Mend nothing, and fail at the first fault");
  command.add_flag("--allow-partial", options.allow_partial, "Keep what can be read of a damaged file")
      ->excludes(strict);
  command.add_flag("--shared-blank-nodes", options.shared_blank_nodes,
                   "A label means the same blank node in all files");
}

void add_graph_options(CLI::App& command, PrepareOptions& options) {
  command.add_flag("--keep-duplicates", options.keep_duplicates, "Make an edge of every copy of a triple");
  command.add_flag_callback(
      "--like-lodcc", [&options] { options.keep_duplicates = options.shared_blank_nodes = true; },
      "--keep-duplicates and --shared-blank-nodes, to compare with the study");
}

void add_network_options(CLI::App& command, NetworkOptions& options) {
  const auto add = [&](const std::string& name, auto& place, const std::string& value_name,
                       const std::string& help) {
    return command.add_option(name, place, help)->option_text(value_name)->group("Downloading");
  };
  add("--retries", options.retries, "N", "Attempts after one that fails without progress (default: 3)")
      ->check(CLI::Range(0, 100));
  add("--stall-timeout", options.stall_seconds, "TIME",
      "Break off a transfer that is silent this long (default: 60)")
      ->transform(time_as_number);
  add("--proxy", options.proxy, "URL", "Default: http_proxy, https_proxy and the like");
  add("--ca-file", options.ca_file, "FILE",
      "The certificates to trust (default: CURL_CA_BUNDLE, SSL_CERT_FILE, the system's)")
      ->check(CLI::ExistingFile);
  for (const char* variable : {"SSL_CERT_FILE", "CURL_CA_BUNDLE"}) {
    const char* const file = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe)
    if (file != nullptr) options.ca_file = file;
  }
}

void add_download_options(CLI::App& command, FetchOptions& options) {
  using Finished = DownloadOptions::Finished;
  DownloadOptions& download = options.download;
  command
      .add_flag_callback(
          "--refresh", [&download] { download.finished = std::max(download.finished, Finished::revalidate); },
          "Ask whether finished downloads have changed")
      ->group("Downloading");
  command
      .add_flag_callback(
          "--overwrite-dl", [&download] { download.finished = Finished::replace; }, "Download everything again")
      ->group("Downloading");
  command.add_option("--max-size", download.max_size, "Defer a dataset whose downloads are larger")
      ->option_text("SIZE")
      ->transform(size_as_number)
      ->group("Downloading");
  command
      .add_option("--ipfs-gateway", options.ipfs_gateway, "Through which to reach IPFS mirrors (default: none)")
      ->option_text("URL")
      ->check([](const std::string& url) { return is_network_url(url) ? "" : "this is not an HTTP address"; })
      ->group("Downloading");
  add_network_options(command, download.network);
}

void add_filter_options(CLI::App& command, DatasetFilter& filter) {
  command.add_option("--domain", filter.domains, "Only the datasets of these domains")
      ->option_text("DOMAIN...")
      ->delimiter(',');
  command
      .add_option("--status", filter.statuses,
                  "Only those that are new, downloaded, prepared, analysed, deferred, failed or fragment")
      ->option_text("STATUS...")
      ->delimiter(',')
      ->transform(one_of({"new", "downloaded", "prepared", "analysed", "deferred", "failed", "fragment"}));
}

CLI::Option* add_from_db_option(CLI::App& command, DatasetFilter& filter) {
  // CLI11 gives one empty name for a flag without names.
  const auto set = [&filter](const std::vector<std::string>& names) {
    std::ranges::remove_copy(names, std::back_inserter(filter.names), "");
  };
  CLI::Option* const option = command
                                  .add_option_function<std::vector<std::string>>(
                                      "--from-db", set, "Datasets of the catalog; with no name, all")
                                  ->option_text("[NAME...]")
                                  ->expected(0, CLI::detail::expected_max_vector_size);
  add_filter_options(command, filter);
  for (const char* narrowing : {"--domain", "--status"}) command.get_option(narrowing)->needs(option);
  return option;
}

void add_view_options(CLI::App& command, ViewFilter& view) {
  command.add_flag("--without-literals", view.without_literals,
                   "Leave out the triples whose object is a literal");
  const auto set = [&view](const std::vector<std::string>& typed) {
    for (const std::string& iri : typed) view.without_predicates.insert(term_of_typed_iri(iri));
  };
  command
      .add_option_function<std::vector<std::string>>(
          "--without-predicate", set, "Leave out the triples of a predicate, such as rdf:type; may be repeated")
      ->type_name("IRI")
      ->allow_extra_args(false);
}

void add_analysis_options(CLI::App& command, AnalysisOptions& options) {
  command.add_flag("--openmp-enabled")->group("");  // lodcc's; here it always is
  command
      .add_option("--features", options.features,
                  "What to compute: core (the default), all, or those of `lodgraph measures`")
      ->option_text("FEATURE...")
      ->delimiter(',');
  command.add_option("--skip-features", options.skipped_features, "What to leave out")
      ->option_text("FEATURE...")
      ->delimiter(',');
  const auto set = [&options](const std::string& name) {
    options.engine = name == name_of(EngineKind::igraph) ? EngineKind::igraph : EngineKind::openmp;
  };
  command
      .add_option_function<std::string>("--engine", set,
                                        "Our kernels (the default), or igraph for a second opinion")
      ->transform(one_of({"openmp", "igraph"}))
      ->type_name("");
  add_view_options(command, options.view);
}

Syntax parse_syntax(const std::string& word) {
  const std::optional<Syntax> syntax = syntax_called(word);
  if (!syntax)
    fail<UsageError>("there is no syntax '{}'{}", printable(word), did_you_mean(word, syntax_names()));
  return *syntax;
}

}  // namespace lodgraph
