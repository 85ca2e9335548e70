// What the supervisor asks of a worker, and what it gets back. Both are plain data that can be serialised.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "graph/provenance.hpp"
#include "measures/engine.hpp"
#include "prepare/rdf/reader.hpp"
#include "runtime/budget.hpp"
#include "runtime/reporter.hpp"
#include "runtime/value.hpp"

namespace lodgraph {

// A job prepares if it has sources, and measures if it has measures or plots to make.
struct Job {
  std::string name;
  fs::path folder;         // the dataset's; empty if nothing is to be kept
  std::uint64_t size = 0;  // any measure of the work, so that large jobs start first
  Budget budget;           // set by the supervisor

  ReadRequest read;

  std::vector<std::string> measures;
  bool draws_plots = false;
  EngineKind engine = EngineKind::openmp;
};

struct JobResult {
  std::string error;  // empty on success; what was finished before a failure is still given
  std::string graph_checksum;
  Provenance provenance;
  std::uint64_t vertices = 0;
  std::uint64_t edges = 0;
  Record values;
  Record plots;  // each file's name and checksum

  // Measured by the supervisor.
  double seconds = 0;
  std::uint64_t peak_memory = 0;
};

// From a worker: progress, notes, and at last the result.
using Message = std::variant<Progress, std::string, JobResult>;

// As CBOR, which unlike JSON carries file names that are not UTF-8.
std::string encode_job(const Job& job);
Job decode_job(std::string_view bytes);
// With its length in front, so that a reader of a pipe can tell when it has a whole one.
std::string encode_message(const Message& message);
// Removes the first message from `bytes`, if all of it is there.
std::optional<Message> take_message(std::string& bytes);

// Numbers keep full precision. Bytes that are not UTF-8 become U+FFFD.
std::string to_json_text(const Value& value);

}  // namespace lodgraph
