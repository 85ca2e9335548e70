#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "prepare/fetch/transfer.hpp"
#include "runtime/file.hpp"

namespace lodgraph::web {

struct Mapping {
  std::string prefix;
  std::string location;  // an HTTP address, or the absolute path of a folder, an archive or a file
};

struct WebOptions {
  fs::path cache;  // empty: nothing is kept
  bool is_offline = false;
  double max_age_seconds = 7 * 86400;

  std::vector<std::string> starts;  // the IRIs that the user named
  std::vector<std::string> allowed_hosts;
  std::vector<std::string> skipped_extensions;
  std::vector<std::string> skipped_prefixes;
  std::vector<std::string> allowed_prefixes;  // none: all
  std::vector<Mapping> mappings;

  NetworkOptions network;
  double delay_seconds = 0.5;
  std::size_t connections = 128;
  std::uint64_t max_size = std::uint64_t{32} << 20;
  double max_seconds = 30;
  std::size_t max_documents = 1'000'000;
};

}  // namespace lodgraph::web
