#include "cmd/job_needs.hpp"

#include <algorithm>

#include "measures/connectivity/build.hpp"
#include "measures/features.hpp"
#include "prepare/unpack/packaging.hpp"
#include "runtime/memory.hpp"
#include "runtime/scratch.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

// For each statement, at a vertex to every two. `prepare` spills when its tables are half full.
constexpr std::uint64_t table_bytes_per_statement = 64;
constexpr std::uint64_t graph_bytes_per_statement = 30;

std::uint64_t likely_statements(std::uint64_t bytes, bool is_packed) { return bytes / (is_packed ? 10 : 120); }

bool is_packed(const Source& source) { return has_packaging_extension(source.path); }

}  // namespace

std::uint64_t memory_wanted(const Job& job) {
  GraphSize size = job.graph_size;
  std::uint64_t tables = job.indexing ? ample_memory(job.indexing->plan) : 0;
  if (job.prepares) {
    size.edges =
        likely_statements(job.size, !job.parts.empty() || std::ranges::any_of(job.read.sources, is_packed));
    size.vertices = size.edges / 2;
    tables = table_bytes_per_statement * size.edges;
  }
  for (const std::string& measure : job.measures)
    tables = std::max(tables, ample_memory(measure_named(measure).feature, size, job.engine));
  if (job.draws_plots) tables = std::max(tables, ample_memory(plots_feature, size, job.engine));
  return std::max(least_memory, budget_for_tables(tables));
}

void check_free_disk(const ReadRequest& request, const fs::path& folder, Reporter& reporter) {
  if (!request.options.include.empty() || !request.options.exclude.empty()) return;
  std::uint64_t bytes = 0;
  std::uint64_t statements = 0;
  for (const Source& source : request.sources) {
    if (fs::is_directory(source.path)) continue;  // most of it may be no RDF
    bytes += size_on_disk(source.path);
    statements += likely_statements(size_on_disk(source.path), is_packed(source));
  }
  // An edge alone takes 5 bytes, and few lines have more than 200.
  require_free_disk(folder, bytes / 40, "its graph");
  const auto note_if_short = [&](const fs::path& place, std::string_view purpose) {
    const std::uint64_t likely = graph_bytes_per_statement * statements;
    if (free_disk(place) >= likely) return;
    reporter.note(fmt::format("{} may need about {} in {}, and only {} are free", purpose, human_bytes(likely),
                              place.string(), human_bytes(free_disk(place))));
  };
  note_if_short(folder, "its graph");
  if (table_bytes_per_statement * statements > table_memory()) note_if_short(scratch_folder(), "--scratch");
}

std::uint64_t size_on_disk(const fs::path& path) {
  std::error_code error;
  if (path == "-") return 0;
  if (fs::is_regular_file(path, error)) return fs::file_size(path, error);
  std::uint64_t size = 0;
  for (fs::recursive_directory_iterator entry(path, error); entry != fs::end(entry); entry.increment(error)) {
    if (entry->is_regular_file(error)) size += entry->file_size(error);
  }
  return size;
}

}  // namespace lodgraph
