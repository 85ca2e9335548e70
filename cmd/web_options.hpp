// The flags of the commands that look IRIs up.
#pragma once

#include "cmd/commands.hpp"
#include "graph/vocabulary.hpp"
#include "prepare/crawl/web.hpp"

namespace lodgraph {

// In the workspace.
constexpr const char* web_cache_name = "web-cache";
// In the folder of a dataset that was crawled.
constexpr const char* crawl_file_name = "crawl.nq";

inline bool is_of_crawl(const Provenance& provenance) {
  return provenance.sources == std::vector<std::string>{crawl_file_name};
}

inline const Prefixes no_prefixes;

// The option for the prefixes must have been added before. With `needed`, none is accepted without that flag.
void add_web_options(CLI::App& command, web::WebOptions& options, const Prefixes& prefixes,
                     CLI::Option* needed = nullptr);
// --remote-contexts, and those of the above that make sense for it.
void add_context_options(CLI::App& command, std::optional<web::WebOptions>& contexts);
void add_prefix_option(CLI::App& command, Prefixes& prefixes);

// With the workspace's cache. `starts` are terms.
web::WebOptions starting_from(const std::vector<std::string>& starts, web::WebOptions options,
                              const Settings& settings);

// Says what was fetched and what failed. It is a failure if a start failed or the limit left documents out.
ExitStatus conclude(web::Web& web, bool is_cut_short, Display& display, bool needs_starts = true);

}  // namespace lodgraph
