#pragma once

#include <optional>
#include <string>

#include "prepare/unpack/input.hpp"
#include "prepare/unpack/packaging.hpp"

namespace lodgraph {

struct ArchiveEntry {
  std::string name;
  std::unique_ptr<Stream> content;  // readable until the next entry is asked for
};

// The regular files of an archive, in their stored order.
class Archive {
 public:
  virtual ~Archive() = default;
  virtual std::optional<ArchiveEntry> next() = 0;
};

// An archive that needs seeking and is not a file of its own is first copied, still packed, to a scratch file.
std::unique_ptr<Archive> open_archive(Input input, Packaging packaging);

std::unique_ptr<Stream> decode_rare_compression(Input input);

}  // namespace lodgraph
