// Walks a source (a file, a folder or standard input) down through every archive and compression to the files
// inside. Nothing is unpacked to disk.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "prepare/unpack/archive.hpp"
#include "prepare/unpack/input.hpp"
#include "prepare/unpack/source_files.hpp"

namespace lodgraph {

constexpr std::size_t max_archive_depth = 8;

// Null for an archive, and for what is not packed.
using Decoder = std::unique_ptr<Stream> (*)(Input);
Decoder decoder_of(Packaging packaging);

struct Member {
  MemberName name;
  Input content;                  // decompressed; readable until the next member is asked for
  bool is_whole_dataset = false;  // the source is this one file
};

class MemberWalker {
 public:
  MemberWalker(const std::vector<Source>& sources, MemberFilter filter);

  // A folder comes in order of names, an archive in its stored order. Damage that has no member of its own
  // comes as a member that fails when it is read, so the walk can go on after it.
  std::optional<Member> next();

  // Of the sources' bytes; 0 if their size is unknown.
  [[nodiscard]] double fraction_read() const;
  [[nodiscard]] std::uint64_t filtered_out() const { return filtered_out_; }

 private:
  struct OpenArchive {
    MemberName name;
    std::unique_ptr<Archive> archive;
  };

  std::optional<Member> next_packed();
  std::optional<Member> unwrap(Member member);

  MemberFilter filter_;
  std::vector<SourceFile> files_;
  std::size_t next_file_ = 0;
  std::shared_ptr<InputFile> current_file_;
  std::vector<OpenArchive> archives_;  // outermost first
  std::uint64_t total_bytes_ = 0;
  std::uint64_t bytes_before_current_ = 0;
  std::uint64_t filtered_out_ = 0;
};

}  // namespace lodgraph
