// What the supervisor asks of a worker, and what it gets back. Both are plain data that can be serialised.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "graph/graph_view.hpp"
#include "graph/provenance.hpp"
#include "measures/connectivity/plan.hpp"
#include "measures/features.hpp"
#include "prepare/crawl/web_options.hpp"
#include "prepare/fetch/download.hpp"
#include "prepare/rdf/reader.hpp"
#include "runtime/budget.hpp"
#include "runtime/reporter.hpp"
#include "runtime/value.hpp"

namespace lodgraph {

// One step of building a connectivity index.
struct Indexing {
  connectivity::Plan plan;
  connectivity::Step step;
};

struct Job {
  std::string name;
  fs::path folder;                   // the dataset's; empty if nothing is to be kept
  std::uint64_t size = 0;            // about how many bytes it reads; 0 if unknown
  GraphSize graph_size;              // if it is prepared already
  Budget budget;                     // set by the supervisor
  bool may_get_more_memory = false;  // then it need not make do
  double timeout_seconds = 0;        // for a task of Slurm
  unsigned stage = 0;                // in Slurm, it waits for the jobs of earlier stages
  // Why the job cannot be done, where that is known beforehand. It then gets no worker.
  std::optional<Error> refusal;

  std::vector<Part> parts;
  DownloadOptions download;

  bool prepares = false;
  ReadRequest read;                         // with the local sources; the parts are added to them
  std::optional<web::WebOptions> contexts;  // if JSON-LD may have remote ones
  // If the inputs still hash to this and the graph still has this checksum, there is nothing to prepare.
  std::string known_inputs;
  std::string known_checksum;
  bool has_new_source = false;  // for the catalog to remember
  bool removes_downloads = false;
  bool writes_lodcc_edgelist = false;

  bool analyses = false;
  ViewFilter view;
  std::vector<std::string> measures;  // and tables
  bool draws_plots = false;
  EngineKind engine = EngineKind::openmp;

  std::optional<Indexing> indexing;  // in place of all the above
};

// Done in a few milliseconds, on one thread.
inline bool is_small(const Job& job) {
  return job.parts.empty() && job.size != 0 && job.size < std::uint64_t{256} << 10;
}

struct JobResult {
  std::string error;  // empty on success; what was finished before a failure is still given
  std::string cause;
  bool is_deferred = false;

  bool has_downloads = false;  // all of them
  std::vector<Receipt> downloads;
  double download_seconds = 0;

  bool was_up_to_date = false;
  std::string inputs;
  std::string graph_checksum;
  Provenance provenance;
  std::uint64_t vertices = 0;
  std::uint64_t edges = 0;

  bool has_what_fits = false;  // of the measures, even if it failed for lack of memory
  Record values;
  Record plots;  // each file's name and checksum

  // Measured by its supervisor.
  double seconds = 0;
  std::uint64_t peak_memory = 0;
};

// Sets its checksum, provenance and size.
void describe_graph(const PreparedGraph& graph, JobResult& result);

// From a worker: progress, notes, and at last the result. An earlier result tells how far it got, should it be
// killed.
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

std::string to_json_text(const std::vector<Receipt>& downloads);
std::vector<Receipt> parse_downloads(std::string_view json_text);

}  // namespace lodgraph
