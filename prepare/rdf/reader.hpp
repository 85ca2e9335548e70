// From the sources of a dataset to batches of statements, on all threads and in the order of the input.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "graph/provenance.hpp"
#include "prepare/rdf/batch_source.hpp"
#include "prepare/rdf/remote_context.hpp"
#include "prepare/rdf/syntax.hpp"
#include "prepare/unpack/members.hpp"
#include "runtime/error.hpp"
#include "runtime/file.hpp"
#include "runtime/pipeline.hpp"
#include "runtime/reporter.hpp"

namespace lodgraph {

struct ReadRequest {
  std::string name;  // of the dataset, for the base IRI
  std::vector<Source> sources;
  std::optional<Syntax> syntax;  // a hint
  PrepareOptions options;
  ContextLoader load_context{};                    // empty: remote contexts are not allowed
  std::map<std::string, std::string> unsupported;  // by path, the formats of files that an earlier attempt met
  // A block and its marks stay in a core's cache from the disk to the dictionary.
  std::size_t block_size = std::size_t{256} << 10;
  bool can_start_again = false;  // the caller does so after a LateUnsupportedFile
};

// A file turned out to be in a form that cannot be read yet, after some of its statements were passed on. If it
// has a twin, reading again with the file listed in ReadRequest::unsupported succeeds. For a caller who cannot,
// --allow-partial keeps those statements instead.
class LateUnsupportedFile : public Error {
 public:
  LateUnsupportedFile(const std::string& message, std::string path, std::string format)
      : Error(message, "unsupported format"),
        file_(std::make_shared<File>(std::move(path), std::move(format))) {}
  [[nodiscard]] const std::pair<std::string, std::string>& path_and_format() const { return *file_; }

 private:
  using File = std::pair<std::string, std::string>;
  std::shared_ptr<const File> file_;
};

// Gets each rejected line as "file:line: cause: text", in order.
using RejectionLog = std::function<void(const std::string&)>;

class StatementReader : public BatchSource {
 public:
  StatementReader(const ReadRequest& request, bool keeps_graphs, Reporter& reporter, RejectionLog log);
  StatementReader(const StatementReader&) = delete;
  StatementReader& operator=(const StatementReader&) = delete;
  ~StatementReader() override;

  // Throws an Error with the file, the line and the cause, unless the options allow that fault.
  ReadCounts read(const std::vector<Stage>& stages, const Pause& pause) override;
  [[nodiscard]] const StatementBatch& batch(std::size_t slot) const override;

 private:
  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace lodgraph
