#include "cmd/sources.hpp"

#include "catalog/choice.hpp"
#include "cmd/job_needs.hpp"
#include "runtime/url.hpp"

namespace lodgraph {
namespace {

// To order a batch before anything is downloaded.
constexpr std::uint64_t packed_bytes_per_triple = 10;

// Empty for a mirror that cannot be reached.
std::string mirror_url(std::string_view mirror, std::string gateway) {
  if (is_network_url(mirror)) return std::string(mirror);
  if (!mirror.starts_with("ipfs:") || gateway.empty()) return {};
  mirror.remove_prefix(std::min(mirror.size(), mirror.find_first_not_of('/', mirror.find(':') + 1)));
  gateway.erase(gateway.find_last_not_of('/') + 1);
  return fmt::format("{}{}/{}", gateway, gateway.ends_with("/ipfs") ? "" : "/ipfs", mirror);
}

// A mirror may be years old, so every serialisation at its own address comes before any mirror.
Part part_of(const ChosenPart& chosen, const std::vector<Resource>& resources, const std::string& gateway) {
  Part part{chosen.key, {}};
  for (const std::size_t index : chosen.resources) {
    const Resource& resource = resources[index];
    part.locations.push_back({resource.url, resource.url, resource.checksum, resource.size});
  }
  for (const std::size_t index : chosen.resources) {
    const Resource& resource = resources[index];
    for (const std::string& mirror : resource.mirrors) {
      const std::string url = mirror_url(mirror, gateway);
      if (!url.empty())
        part.locations.push_back(
            {url, is_network_url(mirror) ? url : resource.url, resource.checksum, resource.size});
    }
  }
  return part;
}

}  // namespace

std::string locate_source(const std::string& typed, const fs::path& folder) {
  if (typed == "-" || is_network_url(typed)) return typed;
  const std::string path =
      typed.starts_with("file:///") ? typed.substr(std::string_view("file://").size()) : typed;
  std::error_code error;
  return !fs::exists(path, error) && fs::exists(folder / path, error) ? (folder / path).string() : path;
}

Resource users_resource(const std::string& source) {
  Resource resource;
  resource.url = is_network_url(source) ? source : fs::absolute(source).string();
  resource.is_full_dump = true;
  resource.origin = user_origin;
  return resource;
}

void add_sources(Job& job, const Dataset& dataset, const std::vector<Resource>& resources,
                 const FetchOptions& options) {
  job.download = options.download;
  const Choice choice = choose_dumps(dataset, resources);
  for (const ChosenPart& chosen : choice.parts) {
    const Resource& best = resources[chosen.resources.front()];
    if (best.origin == user_origin && !is_network_url(best.url)) {
      job.read.sources.push_back({best.url, {}});
      job.size += size_on_disk(best.url);
    } else {
      job.parts.push_back(part_of(chosen, resources, options.ipfs_gateway));
      job.size += best.size;
    }
  }
  if (!job.parts.empty()) {
    job.size = std::max({job.size, size_on_disk(job.folder / downloads_folder_name),
                         packed_bytes_per_triple * dataset.description.triples});
  }
  if (choice.parts.empty()) {
    job.refusal =
        Error(resources.empty() ? "the catalog lists no source for it; `lodgraph catalog add` gives it one"
                                : fmt::format("no dump is among its {}; `lodgraph download --dry-run` says why",
                                              counted(resources.size(), "source")),
              "no dump");
  }
}

}  // namespace lodgraph
