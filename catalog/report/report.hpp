// What a report says, as plain data. Everything else in this folder turns it into pages.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/entry.hpp"
#include "catalog/report/baseline.hpp"
#include "runtime/value.hpp"

namespace lodgraph::report {

struct Definition {
  std::string name;
  std::string feature;
  std::string meaning;
};

// The rest is known only of a download.
struct Origin {
  std::string place;  // a URL or a path
  std::string time;
  std::uint64_t size = 0;
  std::string sha256;
};

// How the dump was read.
struct Reading {
  std::uint64_t statements = 0;
  std::uint64_t duplicates = 0;
  std::uint64_t rejected = 0;
  std::uint64_t repaired = 0;
  std::uint64_t files_read = 0;
  std::uint64_t files_skipped = 0;
  bool is_complete = true;
  bool is_fragment = false;
  bool is_like_lodcc = false;
  std::string flags;  // of `prepare`, as one would type them
  std::string checksum;
  std::vector<std::string> first_rejections;
};

struct Failure {
  std::string step;
  std::string cause;
  std::string message;
};

struct Profile {
  std::string name;
  std::string slug;  // unique, and safe as a file's name
  Description about;
  std::string status;
  std::vector<Origin> origins;
  std::optional<Reading> reading;  // if it has had a graph
  std::vector<Failure> failures;
  std::uint64_t entities = 0;  // if the overlap is known
  std::string engine;
  std::map<std::string, Value, std::less<>> values;
  std::map<std::string, std::string, std::less<>> tables;  // each a JSON array of objects

  [[nodiscard]] bool is_measured() const { return !values.empty(); }
  // Nothing if the measure is absent, undefined or a term.
  [[nodiscard]] std::optional<double> number(std::string_view measure) const {
    const auto found = values.find(measure);
    if (found == values.end()) return std::nullopt;
    if (const auto* count = std::get_if<std::int64_t>(&found->second)) return static_cast<double>(*count);
    const auto* real = std::get_if<double>(&found->second);
    return real == nullptr ? std::nullopt : std::optional(*real);
  }
};

// Of two profiles, by their places.
struct SharedEntities {
  std::size_t first = 0;
  std::size_t second = 0;
  std::uint64_t count = 0;
};

struct Report {
  std::vector<Profile> profiles;
  std::vector<Definition> measures;  // in the order of output
  std::string view;                  // empty for the whole graph
  std::optional<Baseline> baseline;
  std::optional<std::vector<SharedEntities>> overlap;  // the pairs that share any
  std::set<std::string> left_out;                      // the workspace's other datasets, which are not gone
  std::function<std::string(std::string_view term)> abbreviate;
};

}  // namespace lodgraph::report
