// A block is a SliceEnd for each bucket, and then the slices. The file ends with a BlockPlace for each block,
// and a Trailer.
#include "runtime/exchange.hpp"

#include <algorithm>
#include <cstring>

#include "runtime/byte_buffer.hpp"
#include "runtime/hash.hpp"

namespace lodgraph {
namespace {

struct SliceEnd {
  std::uint32_t offset;
  std::uint32_t checksum;
};

struct Trailer {
  std::uint64_t blocks;
  std::uint64_t checksum;  // of their places
};

std::uint32_t slice_checksum(std::string_view bytes) { return static_cast<std::uint32_t>(hash64(bytes)); }

}  // namespace

void ExchangeWriter::write_slices(std::uint64_t key, std::span<const std::string_view> slices) {
  std::vector<SliceEnd> ends;
  ends.reserve(slices.size());
  std::uint64_t size = 0;
  for (const std::string_view slice : slices)
    ends.push_back({static_cast<std::uint32_t>(size += slice.size()), slice_checksum(slice)});
  if (size == 0) return;
  if (size > UINT32_MAX) fail("a block of {} would have more than 4 GiB, which is the limit", file_.name());
  thread_local ByteBuffer block;
  block.resize(0);
  block.append(bytes_of(std::span(ends)));
  for (const std::string_view slice : slices) block.append(slice);

  std::unique_lock lock(mutex_);
  const BlockPlace place = places_.emplace_back(BlockPlace{key, size_, block.size(), slices.size()});
  size_ += (block.size() + 7) / 8 * 8;
  lock.unlock();
  file_.write_at(place.offset, block.view());
}

void ExchangeWriter::finish() {
  const std::string_view places = bytes_of(std::span(places_));
  const Trailer trailer{places_.size(), hash64(places)};
  file_.write_at(size_, std::string(places).append(bytes_of(std::span(&trailer, 1))));
}

std::string_view ExchangeBlock::slice_bytes(std::size_t bucket) const {
  MappedFile::count_jump();
  const auto* const ends = reinterpret_cast<const SliceEnd*>(bytes_.data());
  const std::string_view data = bytes_.substr(buckets_ * sizeof(SliceEnd));
  const std::size_t begin = bucket == 0 ? 0 : std::min<std::size_t>(data.size(), ends[bucket - 1].offset);
  const std::string_view slice = data.substr(begin, ends[bucket].offset - begin);
  if (slice_checksum(slice) != ends[bucket].checksum) fail<DamagedExchange>("{} is damaged", *name_);
  return slice;
}

void Exchange::add(const File& file) {
  const std::string_view bytes = files_.emplace_back(file).bytes();
  const std::string& name = names_.emplace_back(file.name());
  Trailer trailer{};
  if (bytes.size() < sizeof trailer || bytes.size() % 8 != 0) fail<DamagedExchange>("{} is damaged", name);
  const std::string_view body = bytes.substr(0, bytes.size() - sizeof trailer);
  std::memcpy(&trailer, body.data() + body.size(), sizeof trailer);
  if (trailer.blocks > body.size() / sizeof(BlockPlace)) fail<DamagedExchange>("{} is damaged", name);
  const std::span places(reinterpret_cast<const BlockPlace*>(body.data() + body.size()) - trailer.blocks,
                         trailer.blocks);
  if (hash64(bytes_of(places)) != trailer.checksum) fail<DamagedExchange>("{} is damaged", name);
  for (const BlockPlace& place : places) blocks_.emplace_back(place, bytes, name);
  std::ranges::stable_sort(blocks_, {}, &ExchangeBlock::key);
}

}  // namespace lodgraph
