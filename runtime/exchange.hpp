// Records on their way from many producers to many consumers, who may be threads, or tasks on other machines.
//
// A producer writes *blocks*. Each has a key, and a *slice* of records for every bucket. A consumer takes one
// bucket's slice from every block, in the order of the keys, so it sees the same whoever wrote which block
// when. Every slice has a checksum, so a file need not wait for the disk.
#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/error.hpp"
#include "runtime/mapped_file.hpp"

namespace lodgraph {

template <class Record>
using Buckets = std::vector<std::vector<Record>>;

class DamagedExchange : public Error {
 public:
  explicit DamagedExchange(const std::string& message) : Error(message, "damaged file") {}
};

struct BlockPlace {
  std::uint64_t key;
  std::uint64_t offset;
  std::uint64_t size;
  std::uint64_t buckets;
};

class ExchangeWriter {
 public:
  explicit ExchangeWriter(const File& file) : file_(file) {}

  // On any thread. It empties the buckets, and leaves out a block without records.
  template <class Record>
  void write(std::uint64_t key, Buckets<Record>& buckets) {
    static_assert(std::has_unique_object_representations_v<Record> && alignof(Record) <= 8);
    std::vector<std::string_view> slices;
    slices.reserve(buckets.size());
    for (const std::vector<Record>& bucket : buckets) slices.push_back(bytes_of(std::span(bucket)));
    write_slices(key, slices);
    for (std::vector<Record>& bucket : buckets) bucket.clear();
  }
  void finish();

 private:
  void write_slices(std::uint64_t key, std::span<const std::string_view> slices);

  const File& file_;
  std::mutex mutex_;
  std::vector<BlockPlace> places_;
  std::uint64_t size_ = 0;
};

class ExchangeBlock {
 public:
  ExchangeBlock(const BlockPlace& place, std::string_view file, const std::string& name)
      : key_(place.key), buckets_(place.buckets), bytes_(file.substr(place.offset, place.size)), name_(&name) {}

  [[nodiscard]] std::uint64_t key() const { return key_; }
  [[nodiscard]] std::size_t buckets() const { return buckets_; }
  // Each call checks the checksum.
  template <class Record>
  [[nodiscard]] std::span<const Record> slice(std::size_t bucket = 0) const {
    const std::string_view bytes = slice_bytes(bucket);
    return {reinterpret_cast<const Record*>(bytes.data()), bytes.size() / sizeof(Record)};
  }

 private:
  [[nodiscard]] std::string_view slice_bytes(std::size_t bucket) const;

  std::uint64_t key_;
  std::size_t buckets_;
  std::string_view bytes_;
  const std::string* name_;
};

class Exchange {
 public:
  void add(const File& file);
  // In the order of their keys.
  [[nodiscard]] std::span<const ExchangeBlock> blocks() const { return blocks_; }

 private:
  std::deque<MappedFile> files_;
  std::deque<std::string> names_;
  std::vector<ExchangeBlock> blocks_;
};

}  // namespace lodgraph
