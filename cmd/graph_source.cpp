#include "cmd/graph_source.hpp"

#include "cmd/job_needs.hpp"
#include "cmd/stopwatch.hpp"
#include "cmd/workspace.hpp"
#include "graph/prepared_graph.hpp"
#include "prepare/crawl/web.hpp"
#include "prepare/lodcc/lodcc.hpp"
#include "prepare/prepare.hpp"
#include "runtime/hash.hpp"
#include "runtime/pending_file.hpp"
#include "runtime/scratch.hpp"
#include "runtime/url.hpp"

namespace lodgraph {
namespace {

// The lines that the latest `prepare` left out. It is kept after a failure too, which it may explain.
class RejectedLog {
 public:
  RejectedLog(fs::path path, Reporter& reporter) : path_(std::move(path)), reporter_(reporter) {}

  void add(const std::string& line) {
    if (!file_) {
      require_replaceable(path_, rejected_signature);
      file_.emplace(path_).file().write(rejected_signature);
    }
    file_->file().write(line + '\n');
  }

  void clear() { file_.reset(); }

  // A graph is worth more than its log, so this only ever makes a note.
  void close() try {
    if (file_) {
      file_->publish_unsynced(path_);
      reporter_.note(fmt::format("{} lists the lines that were left out", path_.string()));
    } else if (starts_with_signature(path_, rejected_signature)) {
      fs::remove(path_);
    }
  } catch (const std::runtime_error& error) {
    reporter_.note(error.what());
  }

 private:
  fs::path path_;
  Reporter& reporter_;
  std::optional<PendingFile> file_;
};

// lodcc's format has no room for a signature, so a file beside the edgelist says which one lodgraph wrote.
constexpr const char* edgelist_stamp_name = ".edgelist-stamp";
fs::path edgelist_stamp(const Job& job) { return job.folder / edgelist_stamp_name; }
std::string edgelist_state(const Job& job) { return hash_of_inputs({{job.folder / lodcc_edgelist_name, {}}}); }

bool may_write_edgelist(const Job& job, Reporter& reporter) {
  const fs::path path = job.folder / lodcc_edgelist_name;
  if (!fs::exists(path) || starts_with_signature(edgelist_stamp(job), edgelist_state(job))) return true;
  reporter.note(fmt::format("{} stays as it is, since lodgraph did not write it", path.string()));
  return false;
}

// Returns the graph that it wrote, whose name another command may take over at any moment.
File prepare_into_folder(const Job& job, const ReadRequest& request, const std::string& inputs,
                         Reporter& reporter) {
  const fs::path path = job.folder / graph_file_name;
  require_replaceable(path, graph_signature);
  check_free_disk(request, job.folder, reporter);
  RejectedLog log(job.folder / rejected_file_name, reporter);
  std::optional<PendingFile> edgelist;
  if (job.writes_lodcc_edgelist && may_write_edgelist(job, reporter))
    edgelist.emplace(job.folder / lodcc_edgelist_name);
  File written;
  try {
    PendingFile graph(path);
    graph.sync_in_background();
    prepare_graph(request, graph.file(), reporter,
                  {[&](const std::string& line) { log.add(line); }, edgelist ? &edgelist->file() : nullptr,
                   [&] { log.clear(); }});
    reporter.progress({"syncing", 0, "", 0});
    written = File::open(graph.file().path_by_descriptor());
    graph.publish();
  } catch (const Error&) {
    log.close();
    throw;
  }
  log.close();
  if (!edgelist) return written;
  edgelist->publish();
  File::create(edgelist_stamp(job)).write(edgelist_state(job) + inputs);
  return written;
}

// Two commands must not append to one download.
File lock_downloads(const fs::path& downloads, Reporter& reporter) {
  return lock_folder(downloads,
                     [&] { reporter.note("waiting for another command that works on this dataset"); });
}

// Returns them as sources.
std::vector<Source> download_parts(const Job& job, DownloadOptions options, Reporter& reporter,
                                   JobResult& result) {
  const Stopwatch stopwatch;
  std::vector<Source> sources;
  result.has_downloads = false;
  result.downloads.clear();
  for (const Part& part : job.parts) {
    const fs::path folder = folder_of_part(job.folder / downloads_folder_name, part);
    const Receipt& receipt = result.downloads.emplace_back(download_part(part, folder, options, reporter));
    options.max_size -= std::min(options.max_size, receipt.size);
    sources.push_back({folder / receipt.file_name, encode_for_request(receipt.original_url)});
  }
  result.has_downloads = true;
  result.download_seconds += stopwatch.seconds();
  return sources;
}

std::string inputs_of(const Job& job, const JobResult& result) {
  std::string more =
      to_json_text(job.read.options) + std::string(job.read.syntax ? name_of(*job.read.syntax) : "");
  for (const Receipt& receipt : result.downloads) more += receipt.original_url + receipt.sha256;
  // The source may be the dataset's own folder, as it is for lodcc.
  std::vector<std::string> exclude{graph_file_name,     query_index_name,    rejected_file_name,
                                   lodcc_edgelist_name, edgelist_stamp_name, "distribution_*.svg"};
  exclude.append_range(job.read.options.exclude);
  return hash_of_inputs(job.read.sources, exclude, more);
}

bool is_up_to_date(const Job& job, const std::string& inputs) try {
  if (inputs.empty() || inputs != job.known_inputs) return false;
  if (job.writes_lodcc_edgelist && !starts_with_signature(edgelist_stamp(job), edgelist_state(job) + inputs))
    return false;
  return PreparedGraph(File::open(job.folder / graph_file_name)).checksum() == job.known_checksum;
} catch (const Error&) {
  return false;  // the graph is missing or damaged
}

// A download that --rm-original removed is fetched again only if the graph must be made again.
// Returns the graph if it is new.
std::optional<File> download_and_prepare(const Job& job, ReadRequest request, Reporter& reporter,
                                         const SendResult& send_so_far, JobResult& result) {
  create_folder(job.folder);
  const File lock = job.parts.empty() ? File() : lock_downloads(job.folder / downloads_folder_name, reporter);
  const std::string started = utc_now();
  DownloadOptions options = job.download;
  options.needs_file = !fs::exists(job.folder / graph_file_name);
  download_parts(job, options, reporter, result);
  if (!job.prepares) return std::nullopt;
  std::optional<File> graph;
  result.inputs = inputs_of(job, result);
  result.was_up_to_date = is_up_to_date(job, result.inputs);
  if (!result.was_up_to_date) {
    options.needs_file = true;
    options.finished = DownloadOptions::Finished::keep;
    request.sources.append_range(download_parts(job, options, reporter, result));
    if (!job.parts.empty()) result.inputs = inputs_of(job, result);
    send_so_far(result);
    try {
      for (std::size_t part = 0; part < job.parts.size(); ++part) {
        const Receipt& receipt = result.downloads[part];
        if (receipt.time <= started)
          require_unchanged(request.sources[job.read.sources.size() + part].path, receipt);
      }
      graph = prepare_into_folder(job, request, result.inputs, reporter);
    } catch (const Error& error) {
      if (job.parts.empty() || !is_one_of(error.cause(), {"damaged file", "syntax error", "not RDF"})) throw;
      throw Error(fmt::format("{}; --overwrite-dl downloads it again", error.what()), error.cause());
    }
  }
  if (job.removes_downloads) remove_downloads(job.folder / downloads_folder_name);
  return graph;
}

File prepare_in_scratch(const Job& job, ReadRequest request, Reporter& reporter) {
  Source& source = request.sources.at(0);
  const File download = source.url.empty() ? File() : download_to_scratch(source.url, job.download, reporter);
  if (!source.url.empty()) source = {download.path_by_descriptor(), encode_for_request(source.url)};
  check_free_disk(request, scratch_folder(), reporter);
  File graph = new_scratch_file();
  prepare_graph(request, graph, reporter);
  return graph;
}

}  // namespace

std::optional<File> obtain_graph(const Job& job, Reporter& reporter, const SendResult& send_so_far,
                                 JobResult& result) {
  ReadRequest request = job.read;
  if (job.contexts) request.load_context = web_context_loader(*job.contexts, job.download.network, reporter);
  if (job.folder.empty()) return prepare_in_scratch(job, request, reporter);
  remove_abandoned_files(job.folder);
  if (job.prepares || !job.parts.empty()) {
    std::optional<File> prepared = download_and_prepare(job, request, reporter, send_so_far, result);
    if (prepared || !job.prepares) return prepared;
  }
  const fs::path lodcc_file = lodcc_file_in(job.folder);
  if (lodcc_file.empty()) return File::open(job.folder / graph_file_name);

  reporter.note(fmt::format("reading lodcc's {}", lodcc_file.string()));
  result.inputs = hash_of_inputs({{lodcc_file, {}}});
  File graph = new_scratch_file();
  (lodcc_file.filename() == lodcc_edgelist_name ? prepare_lodcc_edgelist : prepare_graph_tool_file)(
      lodcc_file, graph, reporter);
  return graph;
}

bool has_nothing_to_do(const Job& job) try {
  if (job.analyses || job.indexing ||
      (!job.parts.empty() && job.download.finished != DownloadOptions::Finished::keep))
    return false;
  JobResult result;
  for (const Part& part : job.parts) {
    const std::optional<Receipt> receipt =
        finished_download(part, folder_of_part(job.folder / downloads_folder_name, part),
                          !fs::exists(job.folder / graph_file_name));
    if (!receipt) return false;
    result.downloads.push_back(*receipt);
  }
  return !job.prepares || is_up_to_date(job, inputs_of(job, result));
} catch (const Error&) {
  return false;  // the worker will say what is wrong
}

std::string hash_of_inputs(const std::vector<Source>& local_sources, const std::vector<std::string>& exclude,
                           std::string more) {
  for (const Source& source : local_sources) {
    std::error_code error;
    if (!can_be_read_again(source)) return {};
    const auto listing = list_files({source}, exclude);
    for (const SourceFile& file : listing.files) {
      more += fmt::format("\n{} {} {}", file.name.path, file.size,
                          fs::last_write_time(file.location, error).time_since_epoch().count());
    }
  }
  return fmt::format("{:016x}", hash64(more));
}

}  // namespace lodgraph
