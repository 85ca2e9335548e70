#include "prepare/unpack/rar5_checksums.hpp"

#include <isa-l/crc.h>

#include <array>

#include "prepare/unpack/decoders.hpp"

namespace lodgraph {
namespace {

// The first fields of a header. Past the end of the file they read as zeros.
class Rar5Header {
 public:
  Rar5Header(const File& file, std::uint64_t offset) { (void)file.read_at(offset, bytes_); }

  [[nodiscard]] std::size_t position() const { return position_; }
  [[nodiscard]] std::string_view start() const { return {bytes_.data(), bytes_.size()}; }

  // Seven bits a byte, the lowest first.
  std::uint64_t number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
      const std::uint64_t byte = static_cast<unsigned char>(bytes_.at(position_++));
      value |= (byte & 0x7FU) << shift;
      if (byte < 0x80) break;
    }
    return value;
  }

  std::uint32_t word() {
    std::uint32_t value = 0;
    std::memcpy(&value, &bytes_.at(position_), sizeof value);
    position_ += sizeof value;
    return value;
  }

 private:
  std::array<char, 128> bytes_{};
  std::size_t position_ = 0;
};

std::optional<std::uint32_t> checksum_if_stored(Rar5Header& header) {
  const std::uint64_t flags = header.number();
  header.number();                       // size
  header.number();                       // attributes
  if ((flags & 2U) != 0) header.word();  // time
  if ((flags & 4U) == 0) return std::nullopt;
  const std::uint32_t checksum = header.word();
  const std::uint64_t method = header.number() >> 7U & 7U;
  return method == 0 ? std::optional(checksum) : std::nullopt;
}

class Crc32Check : public Stream {
 public:
  Crc32Check(std::unique_ptr<Stream> stream, std::uint32_t expected)
      : stream_(std::move(stream)), expected_(expected) {}

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = stream_->read(buffer);
    crc_ = crc32_gzip_refl(crc_, reinterpret_cast<const unsigned char*>(buffer.data()), count);
    if (count == 0 && crc_ != expected_) fail_as_corrupt("archive", "its checksum is wrong");
    return count;
  }

 private:
  std::unique_ptr<Stream> stream_;
  std::uint32_t expected_;
  std::uint32_t crc_ = 0;
};

}  // namespace

std::vector<std::optional<std::uint32_t>> stored_rar5_checksums(const File& archive) {
  constexpr std::string_view signature{"Rar!\x1A\x07\x01\0", 8};
  constexpr std::uint64_t file_header = 2;
  std::vector<std::optional<std::uint32_t>> checksums;
  if (!Rar5Header(archive, 0).start().starts_with(signature)) return checksums;
  const std::uint64_t end = archive.size().value_or(0);
  for (std::uint64_t offset = signature.size(); offset < end;) {
    Rar5Header header(archive, offset);
    header.word();  // its own checksum, which libarchive checks
    const std::uint64_t size = std::min(header.number(), end);
    offset += header.position() + size;
    const std::uint64_t type = header.number();
    const std::uint64_t flags = header.number();
    if ((flags & 1U) != 0) header.number();                           // the size of the extra fields
    if ((flags & 2U) != 0) offset += std::min(header.number(), end);  // the size of the data
    if (type == file_header) checksums.push_back(checksum_if_stored(header));
  }
  return checksums;
}

std::unique_ptr<Stream> with_crc32_check(std::unique_ptr<Stream> stream, std::uint32_t expected) {
  return std::make_unique<Crc32Check>(std::move(stream), expected);
}

}  // namespace lodgraph
