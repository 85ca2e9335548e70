#include "prepare/crawl/web_cache.hpp"

#include <fcntl.h>

#include <algorithm>

#include "runtime/hash.hpp"
#include "runtime/json_fields.hpp"
#include "runtime/parallel.hpp"
#include "runtime/pending_file.hpp"

namespace lodgraph::web {

LODGRAPH_JSON_FIELDS(WebDocument, iri, location, time, status, error, retry_time, failed_under, content_time,
                     is_private, media_type, validators, redirect, alternates, descriptions, statements,
                     rejected)

namespace {

constexpr std::string_view entry_signature = "# lodgraph web cache 1 ";
constexpr std::array entry_extensions{".trig", ".context", ".robots", ".pause"};  // in the order of Purpose
constexpr std::string_view graph_end = "}\n";

std::string first_line_for(std::string_view rest) {
  return fmt::format("{}{:016x}\n", entry_signature, hash64(rest));
}

std::string graph_start(const WebDocument& document) { return fmt::format("<{}> {{\n", document.iri); }

std::optional<WebDocument> read_entry(const fs::path& path, Purpose purpose) {
  const File file(::open(path.c_str(), O_RDONLY | O_CLOEXEC), path);
  if (file.descriptor() < 0 && errno == ENOENT) return std::nullopt;
  if (file.descriptor() < 0) fail_with_errno("open", path.native());
  std::string bytes = file.read_rest();
  const std::size_t header = bytes.find('\n') + 1;
  const std::string_view rest = std::string_view(bytes).substr(header);
  if (!bytes.starts_with(first_line_for(rest))) return std::nullopt;

  const std::size_t header_size = rest.find('\n') + 1;
  auto document = nlohmann::json::parse(rest.substr(1, header_size - 1)).get<WebDocument>();
  const bool is_graph = purpose == Purpose::data;
  bytes.erase(0, header + header_size + (is_graph ? graph_start(document).size() : 0));
  bytes.resize(bytes.size() - (is_graph ? graph_end.size() : 0));
  document.content = std::move(bytes);
  return document;
}

}  // namespace

fs::path WebCache::path_of(Purpose purpose, std::string_view iri, std::string_view location) const {
  const XXH128_hash_t hash = hash128(fmt::format("{} {}", iri, location));
  const std::string name = fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
  return folder_ / name.substr(0, 2) / (name + entry_extensions.at(static_cast<std::size_t>(purpose)));
}

std::optional<WebDocument> WebCache::load(Purpose purpose, std::string_view iri,
                                          std::string_view location) const {
  if (folder_.empty()) return std::nullopt;
  std::optional<WebDocument> document = read_entry(path_of(purpose, iri, location), purpose);
  return document && document->iri == iri ? std::move(document) : std::nullopt;
}

// An entry has a checksum and can be fetched again, so it need not wait for the disk.
void WebCache::store(Purpose purpose, const WebDocument& document) const {
  if (folder_.empty()) return;
  const bool is_graph = purpose == Purpose::data;
  const std::string rest = fmt::format("# {}\n{}{}{}", to_text(document), is_graph ? graph_start(document) : "",
                                       document.content, is_graph ? graph_end : "");
  const fs::path path = path_of(purpose, document.iri, document.location);
  create_folder(path.parent_path());
  publish_small_file(path, first_line_for(rest) + rest);
}

WebCache::Listing WebCache::list() const {
  std::vector<fs::path> paths;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder_, missing)) {
    if (entry.path().extension() == entry_extensions.front()) paths.push_back(entry);
  }
  Listing listing{std::vector<WebDocument>(paths.size()), {}};
  parallel_tasks(paths.size(), [&](std::size_t index) {
    listing.documents[index] = read_entry(paths[index], Purpose::data).value_or(WebDocument());
    std::string().swap(listing.documents[index].content);
  });
  for (std::size_t index = 0; index < paths.size(); ++index) {
    if (listing.documents[index].iri.empty()) listing.damaged.push_back(paths[index]);
  }
  std::erase_if(listing.documents, [](const WebDocument& document) { return document.iri.empty(); });
  std::ranges::sort(listing.documents, {},
                    [](const WebDocument& one) { return std::tie(one.iri, one.location); });
  return listing;
}

}  // namespace lodgraph::web
