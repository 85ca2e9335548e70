#include "prepare/unpack/deflate64.hpp"

#include <unarr.h>

#include <map>

#include "prepare/unpack/decoders.hpp"
#include "runtime/handle.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

class Deflate64Stream : public Stream {
 public:
  // Null for an entry that was not found.
  explicit Deflate64Stream(ar_archive* zip) : zip_(zip), left_(zip == nullptr ? 0 : ar_entry_get_size(zip)) {}

  std::size_t read(std::span<char> buffer) override {
    if (zip_ == nullptr) fail_as_corrupt("Deflate64", "the entry is not in the archive's index");
    const std::size_t count = std::min(left_, buffer.size());
    if (count != 0 && !ar_entry_uncompress(zip_, buffer.data(), count)) {
      fail_as_corrupt("Deflate64", "it cannot be inflated, or its checksum is wrong");
    }
    left_ -= count;
    return count;
  }

 private:
  ar_archive* zip_;
  std::size_t left_;
};

// The two libraries read a name that is not ASCII in different code pages, so an entry is known by the rest
// of its name and its size.
std::string entry_key(std::string name, std::uint64_t size) {
  std::erase_if(name, [](char c) { return !is_ascii(c); });
  return fmt::format("{} {}", size, name);
}

}  // namespace

struct Deflate64Reader::State {
  Handle<ar_stream, ar_close> stream;
  Handle<ar_archive, ar_close_archive> zip;
  std::multimap<std::string, off64_t> unread;  // entries with one key keep their stored order
};

Deflate64Reader::Deflate64Reader(const File& zip) : state_(std::make_unique<State>()) {
  state_->stream.reset(ar_open_file(zip.path_by_descriptor().c_str()));
  if (state_->stream) state_->zip.reset(ar_open_zip_archive(state_->stream.get(), false));
  while (state_->zip && ar_parse_entry(state_->zip.get())) {
    ar_archive* const entry = state_->zip.get();
    const char* const name = ar_entry_get_name(entry);
    if (name != nullptr)
      state_->unread.emplace(entry_key(name, ar_entry_get_size(entry)), ar_entry_get_offset(entry));
  }
}

Deflate64Reader::~Deflate64Reader() = default;

std::unique_ptr<Stream> Deflate64Reader::open(const std::string& name, std::uint64_t size) {
  const auto [first, last] = state_->unread.equal_range(entry_key(name, size));
  const bool found = first != last && ar_parse_entry_at(state_->zip.get(), first->second);
  if (found) state_->unread.erase(first);
  return std::make_unique<Deflate64Stream>(found ? state_->zip.get() : nullptr);
}

}  // namespace lodgraph
