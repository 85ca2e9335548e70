#include <bzlib.h>
#include <doctest/doctest.h>

#include "prepare/unpack/bzip2_block.hpp"
#include "tests/chance.hpp"

namespace lodgraph {
namespace {

struct PackedBlock {
  static constexpr std::uint64_t begin = 32 + 48;  // after the file's signature and the block's mark
  std::string bytes;
  std::uint64_t end = 0;

  std::optional<std::string> decoded(Bzip2BlockDecoder& decoder) const {
    const std::optional<ByteBuffer> text = decoder.decode(bytes.data(), begin, end);
    return text ? std::optional(std::string(text->view())) : std::nullopt;
  }
};

// By libbz2. The text must fit into one block.
PackedBlock packed_block(std::string text) {
  PackedBlock block{std::string(2 * text.size() + 1000, '\0')};
  auto size = static_cast<unsigned>(block.bytes.size());
  REQUIRE(BZ2_bzBuffToBuffCompress(block.bytes.data(), &size, text.data(), static_cast<unsigned>(text.size()),
                                   9, 0, 0) == BZ_OK);
  std::uint64_t tail = 0;  // the end mark, and all but the last two bytes of the checksum and the padding
  for (const char byte : block.bytes.substr(size - 11, 8)) tail = tail << 8U | static_cast<unsigned char>(byte);
  for (unsigned padding = 0; padding < 8; ++padding) {
    if ((tail >> (8 + padding) & 0xFFFFFFFFFFFFU) == 0x177245385090U)
      block.end = 8 * std::uint64_t{size} - padding - 80;
  }
  block.bytes.resize((block.end + 7) / 8);
  block.bytes = block.bytes + std::string(bzip2_padding, '\0');
  return block;
}

// With runs and repeats, from a skewed alphabet, so that some codes are long.
std::string text_to_pack(Chance& chance, std::size_t size) {
  const std::size_t letters = 1 + chance.below(256);
  std::string text;
  while (text.size() < size) {
    const auto letter = static_cast<char>(chance.below(1 + chance.below(1 + chance.below(letters))));
    text.append(chance.one_in(40) ? chance.below(chance.one_in(10) ? 600 : 8) : 1, letter);
    if (chance.one_in(30)) text += text.substr(chance.below(1 + text.size()), chance.below(100));
  }
  return text.substr(0, size);
}

}  // namespace

TEST_CASE("a bzip2 block is decoded to what libbz2 was given") {
  Bzip2BlockDecoder decoder;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    Chance chance(seed);
    const std::string text = text_to_pack(chance, 1 + chance.below(seed % 20 == 0  ? 100'000
                                                                   : seed % 2 == 0 ? 3000
                                                                                   : 12));
    CHECK((packed_block(text).decoded(decoder) == text));
  }
  std::string periodic;
  std::string full;
  while (periodic.size() < 60'000) periodic += "abc";
  for (Chance chance(1); full.size() < 899'900;) full += static_cast<char>(chance.below(256));
  for (const std::string& text : {periodic, full, std::string(2'000'000, 'a')})
    CHECK((packed_block(text).decoded(decoder) == text));
}

TEST_CASE("a damaged bzip2 block never gives another text") {
  Bzip2BlockDecoder decoder;
  Chance chance(1);
  const std::string text = text_to_pack(chance, 1500);
  const PackedBlock whole = packed_block(text);
  std::uint64_t refused = 0;
  for (std::uint64_t bit = PackedBlock::begin; bit < whole.end; ++bit) {
    PackedBlock block = whole;
    block.bytes[bit / 8] = static_cast<char>(block.bytes[bit / 8] ^ (0x80 >> bit % 8));
    const std::optional<std::string> decoded = block.decoded(decoder);
    refused += decoded ? 0 : 1;
    REQUIRE(decoded.value_or(text) == text);
    REQUIRE(!PackedBlock{whole.bytes.substr(0, (bit + 7) / 8 + bzip2_padding), bit}.decoded(decoder));
  }
  CHECK(refused > whole.end / 2);
}

}  // namespace lodgraph
