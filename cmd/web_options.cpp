#include "cmd/web_options.hpp"

#include "graph/term.hpp"
#include "runtime/url.hpp"

namespace lodgraph {
namespace {

constexpr const char* web_group = "Looking up";

// An IRI may have an equals sign, and so may a location.
web::Mapping parse_mapping(const std::string& typed, const Prefixes& prefixes) {
  for (std::size_t equals = typed.find('='); equals != std::string::npos;
       equals = typed.find('=', equals + 1)) {
    std::string location = typed.substr(equals + 1);
    if (location.starts_with("file:")) location = percent_decoded(split_url(location).path);
    const bool is_url = to_lower(location).starts_with("http") && is_network_url(location);
    if (!is_url && !fs::exists(location)) continue;
    const std::string prefix(web::document_of(iri_of(term_of_typed_iri(typed.substr(0, equals), prefixes))));
    if (!is_url) return {prefix, fs::absolute(location)};
    return {prefix, prefix.ends_with('/') && !location.ends_with('/') && split_url(location).query.empty()
                        ? location + '/'
                        : location};
  }
  fail<UsageError>("--map takes PREFIX=LOCATION, and '{}' names no URL, folder or file", printable(typed));
}

// Each is a list, and never greedy, so that it can stand before an argument.
CLI::Option* add_list(CLI::App& command, const std::string& name, const std::string& value_name,
                      const std::string& help, const std::function<void(const std::string&)>& add) {
  const auto add_all = [add](const std::vector<std::string>& words) { std::ranges::for_each(words, add); };
  return command.add_option_function<std::vector<std::string>>(name, add_all, help + "; may be repeated")
      ->option_text(value_name)
      ->allow_extra_args(false)
      ->group(web_group);
}

std::string host_in(const std::string& typed) {
  const bool is_bare_ipv6 = std::ranges::count(typed, ':') > 1 && parse_address(typed);
  return split_url(typed.contains("://") ? typed : is_bare_ipv6 ? "//[" + typed + ']' : "//" + typed).host;
}

void add_reach_options(CLI::App& command, const std::function<web::WebOptions&()>& options,
                       const Prefixes& prefixes) {
  add_list(command, "--allow-host", "HOST", "Ask this host even if its address is private",
           [options](const std::string& host) { options().allowed_hosts.push_back(host_in(host)); })
      ->delimiter(',');
  add_list(command, "--map", "PREFIX=LOCATION", "Get these IRIs from a URL, folder, archive or file",
           [options, &prefixes](const std::string& typed) {
             options().mappings.push_back(parse_mapping(typed, prefixes));
           });
  command
      .add_flag_callback(
          "--offline", [options] { options().is_offline = true; }, "Use only the cache, however old")
      ->group(web_group);
}

void add_list_options(CLI::App& command, web::WebOptions& options, const Prefixes& prefixes) {
  const auto adding_prefix_to = [&prefixes](std::vector<std::string>& list) {
    return [&list, &prefixes](const std::string& typed) {
      list.emplace_back(iri_of(term_of_typed_iri(typed, prefixes)));
    };
  };
  add_list(command, "--only-prefix", "IRI", "Look up only IRIs that start so",
           adding_prefix_to(options.allowed_prefixes));
  add_list(command, "--skip-prefix", "IRI", "Look up no IRI that starts so",
           adding_prefix_to(options.skipped_prefixes));
  add_list(command, "--skip-extension", "EXT,...", "Look up no such file, as in pdf,png",
           [&options](const std::string& typed) {
             options.skipped_extensions.push_back(
                 to_lower(trimmed(typed.substr(std::min(typed.size(), typed.find_first_not_of("*. "))))));
           })
      ->delimiter(',');
}

}  // namespace

void add_web_options(CLI::App& command, web::WebOptions& options, const Prefixes& prefixes,
                     CLI::Option* needed) {
  const std::size_t earlier = command.get_options().size();
  add_reach_options(command, [&options]() -> web::WebOptions& { return options; }, prefixes);
  add_list_options(command, options, prefixes);
  const auto add = [&](const std::string& name, auto& place, const std::string& value_name,
                       const std::string& help) {
    return command.add_option(name, place, help)->option_text(value_name)->group(web_group);
  };
  add("--max-age", options.max_age_seconds, "TIME", "Ask again for what is older (default: 7d)")
      ->transform(time_or_zero_as_number);
  command
      .add_flag_callback(
          "--refresh", [&options] { options.max_age_seconds = 0; }, "The same as --max-age 0")
      ->group(web_group);
  add("--delay", options.delay_seconds, "TIME", "Between the requests to a host (default: 500ms)")
      ->transform(time_or_zero_as_number);
  add("--connections", options.connections, "N", "Requests at once, to different hosts (default: 128)")
      ->check(CLI::Range(1, 4096));
  add("--max-size", options.max_size, "SIZE", "Of a document, decompressed (default: 32M)")
      ->transform(size_as_number);
  add("--max-time", options.max_seconds, "TIME", "Of a request (default: 30)")->transform(time_as_number);
  add_count_option(command, "--max-documents", options.max_documents, "Look up no more (default: 1000000)")
      ->group(web_group);
  add_network_options(command, options.network);
  if (needed == nullptr) return;
  const std::vector<CLI::Option*> all = command.get_options();
  for (CLI::Option* option : std::span(all).subspan(earlier)) option->needs(needed);
}

void add_context_options(CLI::App& command, std::optional<web::WebOptions>& contexts) {
  const auto options = [&contexts]() -> web::WebOptions& { return contexts ? *contexts : contexts.emplace(); };
  CLI::Option* const flag = command
                                .add_flag_callback("--remote-contexts", options,
                                                   "Fetch the contexts that JSON-LD names by their IRIs")
                                ->group(web_group);
  add_reach_options(command, options, no_prefixes);
  for (const char* name : {"--allow-host", "--map", "--offline"}) command.get_option(name)->needs(flag);
}

void add_prefix_option(CLI::App& command, Prefixes& prefixes) {
  add_list(command, "--prefix", "NAME=IRI", "A prefix beside the common ones",
           [&prefixes](const std::string& typed) {
             const std::size_t end = typed.find_first_of("=:");
             const std::size_t start = typed.find_first_not_of("=: ", end);
             if (start == std::string::npos)
               fail<UsageError>("--prefix takes NAME=IRI, not '{}'", printable(typed));
             prefixes[std::string(trimmed(typed.substr(0, end)))] =
                 iri_of(term_of_typed_iri(typed.substr(start), prefixes));
           })
      ->group("Options");
}

web::WebOptions starting_from(const std::vector<std::string>& starts, web::WebOptions options,
                              const Settings& settings) {
  options.cache = fs::absolute(settings.workspace / web_cache_name).lexically_normal();
  for (const std::string& start : starts) options.starts.emplace_back(iri_of(start));
  return options;
}

ExitStatus conclude(web::Web& web, bool is_cut_short, Display& display, bool needs_starts) {
  const std::vector<std::string> failed_starts = web.report();
  for (const std::string& failure : failed_starts)
    needs_starts ? display.error({}, failure) : display.note({}, failure);
  if (is_cut_short)
    display.error(
        {}, fmt::format("the answer may be incomplete: it needs more than {}; --max-documents sets the limit",
                        counted(web.options().max_documents, "document")));
  return is_cut_short || (needs_starts && !failed_starts.empty()) ? ExitStatus::failed : ExitStatus::done;
}

}  // namespace lodgraph
