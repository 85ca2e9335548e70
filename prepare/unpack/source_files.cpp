#include "prepare/unpack/source_files.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "prepare/unpack/input.hpp"
#include "prepare/unpack/packaging.hpp"
#include "runtime/url.hpp"

namespace lodgraph {
namespace {

// Links are followed, except into a folder that is already being read.
void add_folder(const MemberName& folder, const std::vector<std::string>& exclude,
                std::vector<fs::path>& ancestors, SourceFiles& listed) {
  const fs::path real = fs::canonical(folder.label);
  if (std::ranges::contains(ancestors, real)) return;
  std::error_code error;
  std::vector<fs::directory_entry> entries(fs::directory_iterator(folder.label, error), {});
  if (error) fail("cannot read the folder {}: {}", folder.label, error.message());
  std::ranges::sort(entries, {},
                    [](const fs::directory_entry& entry) -> auto& { return entry.path().native(); });

  ancestors.push_back(real);
  for (const fs::directory_entry& entry : entries) {
    MemberName name = name_inside(folder, entry.path().filename().native());
    if (matches_any(exclude, name.path)) {
      ++listed.excluded;
    } else if (entry.is_directory(error)) {
      add_folder(name, exclude, ancestors, listed);
    } else if (error) {
      fail("cannot open {}: {}", name.label, error.message());
    } else if (entry.is_regular_file()) {
      listed.files.push_back({std::move(name), entry.path(), entry.file_size()});
    }
  }
  ancestors.pop_back();
}

}  // namespace

bool can_be_read_again(const Source& source) {
  std::error_code error;
  return source.path != "-" &&
         (fs::is_regular_file(source.path, error) || fs::is_directory(source.path, error));
}

std::string name_of(const Source& source) {
  if (source.url.empty()) return last_part_of(source.path);
  const std::string name = last_part_of(split_url(source.url).path);
  return name.empty() || split_url(source.url).path.empty() ? split_url(source.url).host : name;
}

MemberName name_inside(const MemberName& container, std::string_view name) {
  while (name.starts_with("./") || name.starts_with('/')) name.remove_prefix(name.find('/') + 1);
  return {fs::path(container.path) / name, fs::path(container.label) / name,
          container.url.empty() ? "" : encode_for_request(container.url + '/' + std::string(name))};
}

bool matches_any(const std::vector<std::string>& globs, const std::string& path) {
  const std::string unpacked(without_compression_extensions(path));
  return std::ranges::any_of(globs, [&](std::string glob) {
    if (glob.ends_with('/')) glob.pop_back();
    const auto matches = [](const std::string& pattern, const std::string& text) {
      return ::fnmatch(pattern.c_str(), text.c_str(), FNM_LEADING_DIR) == 0;
    };
    return matches(glob, path) || matches(glob, unpacked) || matches("*/" + glob, path) ||
           matches("*/" + glob, unpacked);
  });
}

SourceFiles list_files(const std::vector<Source>& sources, const std::vector<std::string>& exclude) {
  SourceFiles listed;
  const bool alone = sources.size() == 1;
  for (const auto& [source, url] : sources) {
    std::error_code error;
    if (source == "-") {
      listed.files.push_back(
          {{"", "standard input", {}}, source, InputFile(File::standard_input()).size.value_or(0), true});
    } else if (fs::is_directory(source, error)) {
      std::vector<fs::path> ancestors;
      add_folder({alone ? "" : last_part_of(source), source, {}}, exclude, ancestors, listed);
    } else if (error && is_network_url(source)) {
      fail<UsageError>("{} is a URL, which only `run`, `prepare` and `catalog` download",
                       without_credentials(source));
    } else if (error) {
      errno = error.value();
      fail_with_errno("open", source);
    } else {
      const std::uint64_t size = fs::file_size(source, error);
      const std::string public_url = without_credentials(url);  // it becomes the base of relative IRIs
      listed.files.push_back({{name_of({source, url}), url.empty() ? source : public_url, public_url},
                              source,
                              error ? 0 : size,
                              alone});
    }
  }
  return listed;
}

}  // namespace lodgraph
