#include "prepare/unpack/extract.hpp"

#include <algorithm>

#include "runtime/mapped_file.hpp"
#include "runtime/pending_file.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr std::size_t longest_part = 200;

// Without `..`, control characters or parts too long for a file system. Backslashes count as slashes.
std::vector<std::string> safe_parts(std::string path) {
  std::ranges::replace(path, '\\', '/');
  std::ranges::replace_if(path, [](char c) { return is_ascii(c) && (c < ' ' || c == '\x7F'); }, '_');
  std::vector<std::string> parts;
  for (const std::string part : fs::path(path).relative_path()) {
    if (part.empty() || part == "." || part == "..") continue;
    parts.push_back(part.substr(part.size() - std::min(part.size(), longest_part)));
  }
  if (parts.empty()) parts.emplace_back("data");
  return parts;
}

// a.nt, a~2.nt, a~3.nt ...: the first that is free or that `suits`.
fs::path first_usable(const fs::path& folder, const std::string& name, auto suits) {
  const std::string_view stem = without_extension(name);
  fs::path path = folder / name;
  for (int number = 2; fs::exists(fs::symlink_status(path)) && !suits(path); ++number) {
    path = folder / fmt::format("{}~{}{}", stem, number, name.substr(stem.size()));
  }
  return path;
}

}  // namespace

Extractor::Extractor(const fs::path& folder) : folder_(folder) { create_folder(folder); }

void Extractor::extract(Member& member) {
  const std::vector<std::string> parts =
      safe_parts(std::string(without_compression_extensions(member.name.path)));
  member.content.peek_some();  // a member that is damaged from its start leaves no folder either
  fs::path folder = folder_;
  for (const std::string& part : std::span(parts).first(parts.size() - 1)) {
    folder = first_usable(folder, part,
                          [](const fs::path& path) { return fs::is_directory(fs::symlink_status(path)); });
    create_folder(folder);
  }

  PendingFile pending(folder / parts.back());
  member.content.drain([&](std::string_view bytes) { pending.file().write(bytes); });
  const auto has_same_content = [&](const fs::path& other) {
    return fs::is_regular_file(fs::symlink_status(other)) &&
           MappedFile(File::open(other)).bytes() == MappedFile(pending.file()).bytes();
  };
  const fs::path path = first_usable(folder, parts.back(), has_same_content);
  if (!fs::exists(path)) pending.publish_unsynced(path);
}

}  // namespace lodgraph
