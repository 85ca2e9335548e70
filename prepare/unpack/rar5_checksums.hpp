// libarchive 3.6 does not check the files that a RAR 5 archive stores without compression, nor tell their
// checksums. This reads the checksums from the headers, and checks them.
#pragma once

#include <optional>
#include <vector>

#include "prepare/unpack/input.hpp"

namespace lodgraph {

// For each entry, its CRC-32 if it is stored and has one. Empty for any other kind of archive.
std::vector<std::optional<std::uint32_t>> stored_rar5_checksums(const File& archive);

// Passes the stream on, and fails at its end unless it had this CRC-32.
std::unique_ptr<Stream> with_crc32_check(std::unique_ptr<Stream> stream, std::uint32_t expected);

}  // namespace lodgraph
