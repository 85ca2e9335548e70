#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace lodgraph {

// The choices that decide which graph a dump gives.
struct PrepareOptions {
  bool keep_duplicates = false;
  bool shared_blank_nodes = false;
  bool allow_partial = false;
  bool strict = false;
  std::string base;  // empty: file:///NAME/ and the path inside the dataset
  std::vector<std::string> include;
  std::vector<std::string> exclude;
  bool operator==(const PrepareOptions&) const = default;
};

struct ReadCounts {
  std::uint64_t statements = 0;  // accepted
  std::uint64_t duplicates = 0;  // the repeats among them
  std::uint64_t rejected = 0;    // lines left out
  std::uint64_t repaired = 0;    // statements mended
  std::uint64_t files_read = 0;
  std::uint64_t files_skipped = 0;
  bool complete = true;  // false: an unknown amount was lost
};

// How the source of a sample starts.
constexpr std::string_view sample_mark = "a sample of ";

// Where a prepared graph came from. It holds no time and no folder, so the same input gives the same bytes.
struct Provenance {
  std::vector<std::string> sources;
  PrepareOptions options;
  ReadCounts counts;

  [[nodiscard]] bool is_of_sample() const {
    return !sources.empty() && sources.front().starts_with(sample_mark);
  }
};

void to_json(nlohmann::json& json, const PrepareOptions& options);
void from_json(const nlohmann::json& json, PrepareOptions& options);
void to_json(nlohmann::json& json, const Provenance& provenance);
void from_json(const nlohmann::json& json, Provenance& provenance);

std::string to_json_text(const PrepareOptions& options);
std::string to_json_text(const Provenance& provenance);
Provenance parse_provenance(std::string_view json_text);

}  // namespace lodgraph
