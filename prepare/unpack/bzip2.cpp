// Block-parallel bzip2.
//
// A bzip2 block owes nothing to its neighbours, but it starts at any bit and its length is not stored. So the
// file is cut at every 48-bit block or end mark, and each block is decoded on its own thread. Compressed data
// can hold a mark by chance, about once in 17 TB: a block that fails is therefore tried again together with
// what follows it. The checksums of each block and of each stream are checked.
#include <bzlib.h>

#include <bit>
#include <bitset>
#include <condition_variable>
#include <deque>
#include <future>
#include <optional>
#include <utility>

#include "prepare/unpack/bzip2_block.hpp"
#include "prepare/unpack/decoders.hpp"
#include "runtime/parallel.hpp"

namespace lodgraph {
namespace {

constexpr std::uint64_t block_mark = 0x314159265359;
constexpr std::uint64_t end_mark = 0x177245385090;
constexpr unsigned mark_bits = 48;
constexpr unsigned crc_bits = 32;
// A block has up to 900,000 symbols of up to 20 bits.
constexpr std::size_t longest_block = std::size_t{3} << 20;

// Up to 56 bits, most significant first. Bits past the end are zero.
std::uint64_t bits_at(std::string_view bytes, std::uint64_t position, unsigned count) {
  std::uint64_t word = 0;
  if (position / 8 < bytes.size()) bytes.copy(reinterpret_cast<char*>(&word), sizeof word, position / 8);
  return std::byteswap(word) << (position % 8) >> (64 - count);
}

// The two bytes after the first byte of a mark, for both marks at all eight shifts.
const std::bitset<65536>& pairs_in_marks() {
  static const std::bitset<65536> pairs = [] {
    std::bitset<65536> set;
    for (unsigned shift = 0; shift < 8; ++shift) {
      for (const std::uint64_t mark : {block_mark, end_mark}) set.set(mark >> (24 + shift) & 0xFFFFU);
    }
    return set;
  }();
  return pairs;
}

std::optional<std::uint64_t> find_mark(std::string_view bytes, std::uint64_t from) {
  const std::bitset<65536>& pairs = pairs_in_marks();
  for (std::size_t byte = from / 8; byte + 6 <= bytes.size(); ++byte) {
    if (!pairs[static_cast<unsigned char>(bytes[byte + 1]) * 256U +
               static_cast<unsigned char>(bytes[byte + 2])])
      continue;
    for (std::uint64_t bit = std::max(from, 8 * byte); bit < 8 * byte + 8; ++bit) {
      const std::uint64_t found = bits_at(bytes, bit, mark_bits);
      if ((found == block_mark || found == end_mark) && bit + mark_bits <= 8 * bytes.size()) return bit;
    }
  }
  return std::nullopt;
}

// The bits from one mark up to the next, in the bytes that hold them.
struct Bzip2Piece {
  std::string bytes;
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  bool is_last = false;

  [[nodiscard]] std::uint64_t mark() const { return bits_at(bytes, begin, mark_bits); }
  [[nodiscard]] std::uint32_t crc() const {
    return static_cast<std::uint32_t>(bits_at(bytes, begin + mark_bits, crc_bits));
  }

  void absorb(const Bzip2Piece& next) {
    bytes.resize(end / 8);
    end = 8 * bytes.size() + next.end;
    bytes += next.bytes;
    is_last = next.is_last;
  }
};

// A whole file that holds just this block. The checksum of such a stream is that of the block.
std::string as_bzip2_file(const Bzip2Piece& block) {
  std::string file = "BZh9";
  std::uint64_t pending = 0;
  unsigned pending_bits = 0;
  const auto put = [&](std::uint64_t value, unsigned count) {
    pending = pending << count | value;
    for (pending_bits += count; pending_bits >= 8; pending_bits -= 8) {
      file += static_cast<char>(pending >> (pending_bits - 8));
    }
  };
  for (std::uint64_t bit = block.begin; bit < block.end; bit += mark_bits) {
    const auto count = static_cast<unsigned>(std::min<std::uint64_t>(mark_bits, block.end - bit));
    put(bits_at(block.bytes, bit, count), count);
  }
  put(end_mark, mark_bits);
  put(block.crc(), crc_bits);
  put(0, 7);
  return file;
}

// libbz2 is the judge of a block that our decoder does not take.
std::optional<ByteBuffer> decode_with_libbz2(const Bzip2Piece& block) {
  std::string file = as_bzip2_file(block);
  bz_stream stream{};
  stream.next_in = file.data();
  stream.avail_in = static_cast<unsigned>(file.size());
  ByteBuffer text;
  int code = BZ2_bzDecompressInit(&stream, 0, 0);
  const Handle<bz_stream, BZ2_bzDecompressEnd> owner(&stream);
  while (code == BZ_OK && stream.avail_out == 0) {
    const std::span<char> room = text.room(std::size_t{1} << 20);
    stream.next_out = room.data();
    stream.avail_out = static_cast<unsigned>(room.size());
    code = BZ2_bzDecompress(&stream);
    text.resize(text.size() + room.size() - stream.avail_out);
  }
  if (code == BZ_MEM_ERROR) throw std::bad_alloc();
  if (code != BZ_STREAM_END || stream.avail_in != 0) return std::nullopt;
  return text;
}

// No more decoders than cores: a further one would only push the tables of the others out of the cache.
class DecoderPool {
 public:
  std::shared_ptr<Bzip2BlockDecoder> borrow() {
    std::unique_lock lock(mutex_);
    returned_.wait(lock, [this] { return lent_ < thread_allowance(); });
    if (free_.empty()) free_.push_back(std::make_unique<Bzip2BlockDecoder>());
    std::unique_ptr<Bzip2BlockDecoder> decoder = std::move(free_.back());
    free_.pop_back();
    ++lent_;
    lock.unlock();
    return {decoder.release(), [this](Bzip2BlockDecoder* used) { give_back(used); }};
  }

 private:
  void give_back(Bzip2BlockDecoder* decoder) {
    const std::scoped_lock lock(mutex_);
    free_.emplace_back(decoder);
    --lent_;
    returned_.notify_one();
  }

  std::mutex mutex_;
  std::condition_variable returned_;
  std::vector<std::unique_ptr<Bzip2BlockDecoder>> free_;
  unsigned lent_ = 0;
};

std::optional<ByteBuffer> decode_block(const Bzip2Piece& block, DecoderPool& pool) {
  const std::shared_ptr<Bzip2BlockDecoder> decoder = pool.borrow();
  const std::string padded = block.bytes + std::string(bzip2_padding, '\0');
  std::optional<ByteBuffer> text = decoder->decode(padded.data(), block.begin + mark_bits, block.end);
  return text ? std::move(text) : decode_with_libbz2(block);
}

class Bzip2Decoder : public Stream {
 public:
  explicit Bzip2Decoder(Input input) : input_(std::move(input)) {
    input_.consume(std::min(input_.peek(4).size(), std::size_t{4}));  // "BZh9"
  }

  std::size_t read(std::span<char> buffer) override {
    while (delivered_ == text_.size()) {
      if (ended_) return 0;
      Job job = next_job();
      if (job.piece->mark() == end_mark) {
        end_stream(*job.piece);
      } else {
        take_block(std::move(job));
      }
    }
    const std::size_t count = text_.view().copy(buffer.data(), buffer.size(), delivered_);
    delivered_ += count;
    return count;
  }

 private:
  struct Job {
    std::shared_ptr<Bzip2Piece> piece;
    std::future<std::optional<ByteBuffer>> text;
  };

  Bzip2Piece cut_piece() {
    std::string_view bytes;
    std::optional<std::uint64_t> next;
    bool more = true;
    for (std::size_t wanted = std::size_t{64} << 10; !next && more; wanted = 2 * bytes.size()) {
      const std::uint64_t searched = std::max(first_bit_ + 1 + 64, 8 * bytes.size()) - 64;
      bytes = input_.peek(wanted);
      next = find_mark(bytes, searched);
      more = bytes.size() >= wanted && wanted < longest_block;
    }
    const std::uint64_t end = next.value_or(8 * bytes.size());
    Bzip2Piece piece{std::string(bytes.substr(0, (end + 7) / 8)), std::exchange(first_bit_, end % 8), end,
                     !next};
    input_.consume(end / 8);
    return piece;
  }

  Job next_job() {
    while (!all_cut_ && jobs_.size() <= std::size_t{2} * thread_allowance()) {
      const auto piece = std::make_shared<Bzip2Piece>(cut_piece());
      all_cut_ = piece->is_last;
      const auto policy = piece->mark() == block_mark ? std::launch::async : std::launch::deferred;
      jobs_.push_back({piece, std::async(policy, [this, piece] { return decode_block(*piece, decoders_); })});
    }
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    return job;
  }

  void take_block(Job job) {
    Bzip2Piece& block = *job.piece;
    std::optional<ByteBuffer> text = job.text.get();
    const bool was_last = block.is_last;
    for (int tries = 0; !text && !block.is_last && tries < 2; ++tries) {
      block.absorb(*next_job().piece);
      text = decode_block(block, decoders_);
    }
    if (was_last || (text && block.is_last)) fail_at_end_of_input();
    if (!text) fail_as_corrupt("bzip2", "a block cannot be decoded, or its checksum is wrong");
    stream_crc_ = std::rotl(stream_crc_, 1) ^ block.crc();
    text_ = std::move(*text);
    delivered_ = 0;
  }

  void end_stream(const Bzip2Piece& piece) {
    const std::uint64_t stream_end = piece.begin + mark_bits + crc_bits;
    if (piece.end < stream_end) fail_at_end_of_input();
    if (std::exchange(stream_crc_, 0) != piece.crc()) fail_as_corrupt("bzip2", "its checksum is wrong");
    std::string_view rest = std::string_view(piece.bytes).substr((stream_end + 7) / 8);
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(member_padding)));
    const bool another_follows = rest.size() == 4 && rest.starts_with("BZh") && !piece.is_last;
    ended_ = piece.is_last && rest.empty() && input_.peek_some().empty();
    if (!ended_ && !another_follows) fail_on_trailing_bytes("bzip2");
  }

  [[noreturn]] void fail_at_end_of_input() {
    if (!input_.peek_some().empty()) fail_as_corrupt("bzip2", "a block has no end");
    fail_as_cut_short("bzip2");
  }

  Input input_;
  std::uint64_t first_bit_ = 0;  // of the next piece, within the next byte of the input
  bool all_cut_ = false;
  DecoderPool decoders_;
  std::deque<Job> jobs_;
  std::uint32_t stream_crc_ = 0;
  ByteBuffer text_;
  std::size_t delivered_ = 0;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<Stream> decode_bzip2(Input input) { return std::make_unique<Bzip2Decoder>(std::move(input)); }

}  // namespace lodgraph
