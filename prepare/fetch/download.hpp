// Downloads the parts of a dataset, each into a folder of its own, which also keeps how far it got. So the same
// call carries on after any interruption, and needs no database.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "prepare/fetch/arrival.hpp"
#include "runtime/file.hpp"
#include "runtime/reporter.hpp"

namespace lodgraph {

struct Location {
  std::string url;
  std::string original_url;  // of which `url` may be a mirror: it names the file, and is its base IRI
  std::string checksum;      // MD5, SHA-1, SHA-256 or SHA-512 in hexadecimal; may be empty
  std::uint64_t size = 0;    // as the catalog has it; 0 if unknown
};

// One piece of a dataset, and the places that have it, best first.
struct Part {
  std::string key;  // the same for all its serialisations
  std::vector<Location> locations;
};

// The record of a finished download.
struct Receipt {
  std::string url;
  std::string original_url;
  std::string time;
  std::uint64_t size = 0;
  std::string sha256;
  Validators validators;
  std::string file_name;  // in the part's folder
};

void to_json(nlohmann::json& json, const Receipt& receipt);
void from_json(const nlohmann::json& json, Receipt& receipt);

struct DownloadOptions {
  enum class Finished { keep, revalidate, replace };

  NetworkOptions network;
  Finished finished = Finished::keep;
  std::uint64_t max_size = UINT64_MAX;
  bool needs_file = true;  // false: a download counts as finished even if its file was removed since
};

fs::path folder_of_part(const fs::path& downloads, const Part& part);

// Of the download that `download_part` would take as it is.
std::optional<Receipt> finished_download(const Part& part, const fs::path& folder, bool needs_file);

// Tries the locations in turn until one gives RDF, or something packed. A finished download stays if that
// fails.
Receipt download_part(const Part& part, const fs::path& folder, const DownloadOptions& options,
                      Reporter& reporter);

// It reads the whole file.
void require_unchanged(const fs::path& path, const Receipt& receipt);

// A file of any kind, which is not kept.
File download_to_scratch(const std::string& url, const DownloadOptions& options, Reporter& reporter);

// Deletes the files that have a receipt, and keeps the receipts.
void remove_downloads(const fs::path& downloads);

}  // namespace lodgraph
