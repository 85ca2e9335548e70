// One block of a bzip2 file.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/byte_buffer.hpp"
#include "runtime/large_array.hpp"

namespace lodgraph {

// So many bytes must follow those of a block, which is read without a test at each symbol.
constexpr std::size_t bzip2_padding = 256;

// Its tables are used again from block to block.
class Bzip2BlockDecoder {
 public:
  Bzip2BlockDecoder();

  // The block is the bits from `begin`, which is after its mark, up to `end`. Nothing if its checksum is wrong,
  // if anything else is unusual, or if it is of the obsolete randomised kind.
  std::optional<ByteBuffer> decode(const char* bytes, std::uint64_t begin, std::uint64_t end);

 private:
  Pages tables_;
};

}  // namespace lodgraph
