#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lodgraph {

struct Source {
  std::string path;  // a file, a folder, or - for standard input
  std::string url;   // from which it was downloaded, if it was
};

// The last part of its URL, or else of its path.
std::string name_of(const Source& source);

// Unlike a pipe.
bool can_be_read_again(const Source& source);

struct MemberName {
  std::string path;   // inside the dataset: "parts.zip/a.nt.gz"
  std::string label;  // for messages, as the user would find it: "dumps/all.tar/parts.zip/a.nt.gz"
  std::string url;    // of a download, followed by the path inside it
};

MemberName name_inside(const MemberName& container, std::string_view name);

// A glob matches any run of whole parts of a member's path, and its `*` matches `/` too.
struct MemberFilter {
  std::vector<std::string> include;  // empty: all
  std::vector<std::string> exclude;
};

bool matches_any(const std::vector<std::string>& globs, const std::string& path);

struct SourceFile {
  MemberName name;
  std::string location;
  std::uint64_t size = 0;  // 0 if unknown
  bool is_whole_dataset = false;
};

struct SourceFiles {
  std::vector<SourceFile> files;
  std::uint64_t excluded = 0;
};

// The files on disk. A folder comes in the order of its names.
SourceFiles list_files(const std::vector<Source>& sources, const std::vector<std::string>& exclude);

}  // namespace lodgraph
