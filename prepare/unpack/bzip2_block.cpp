// A block is text whose runs were shortened, whose rotations were sorted (Burrows and Wheeler), and whose last
// column was then coded by move-to-front, runs of zeros and Huffman codes. This undoes the steps in reverse.
//
// libbz2 spends most of its time on undoing the sort, where each byte waits for a cache miss on the one before.
// Here several stretches of the text are followed at once, so that their misses overlap.
#include "prepare/unpack/bzip2_block.hpp"

#include <isa-l/crc.h>

#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <vector>
#include "runtime/hash.hpp"

namespace lodgraph {
namespace {

constexpr std::size_t most_rows = 900'000;
constexpr std::size_t symbols_per_selector = 50;
constexpr unsigned longest_code = 20;
constexpr std::size_t lanes = 12;
constexpr std::size_t lane_size = most_rows / lanes + 1;
constexpr std::uint32_t rows_between_starts = 1024;
constexpr std::size_t slack = 64;  // for moves and tests of a fixed width

struct BlockTables {
  std::array<std::uint32_t, most_rows>
      steps;  // of each row: the next one, and in the low byte its first letter
  std::array<std::uint8_t, most_rows + slack> text;  // the last column, and then the text
  std::array<std::array<std::uint8_t, lane_size>, lanes> stretches;
};

// Most significant first. Past its end it stays there.
class BlockBits {
 public:
  BlockBits(const char* bytes, std::uint64_t begin, std::uint64_t end)
      : bytes_(bytes), position_(begin), end_(end) {}

  [[nodiscard]] std::uint32_t peek(unsigned count) const {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes_ + position_ / 8, sizeof word);
    return static_cast<std::uint32_t>(std::byteswap(word) << (position_ % 8) >> (64 - count));
  }
  // Only for what the padding has room for.
  void skip(unsigned count) { position_ += count; }
  std::uint32_t take(unsigned count) {
    if (is_past_end()) return 0;
    const std::uint32_t value = peek(count);
    skip(count);
    return value;
  }
  [[nodiscard]] bool is_past_end() const { return position_ > end_; }
  [[nodiscard]] bool is_at_end() const { return position_ == end_; }

 private:
  const char* bytes_;
  std::uint64_t position_;
  std::uint64_t end_;
};

// A canonical Huffman code: the shorter codes come first, and among equally long ones the lower symbols.
class HuffmanCode {
 public:
  static constexpr unsigned no_symbol = 511;

  bool read(BlockBits& bits, unsigned symbols) {
    std::vector<unsigned> lengths;
    for (unsigned length = bits.take(5); lengths.size() < symbols; lengths.push_back(length)) {
      while (length - 1 < longest_code && bits.take(1) != 0) length += bits.take(1) == 0 ? 1 : -1;
      if (length - 1 >= longest_code) return false;
    }
    std::uint32_t code = 0;  // filled up with zeros to the longest
    for (unsigned length = 1; length <= longest_code; ++length) {
      for (unsigned symbol = 0; symbol < symbols; ++symbol) {
        if (lengths[symbol] != length) continue;
        const std::uint32_t after = code + (1U << (longest_code - length));
        if (after > 1U << longest_code) return false;
        const auto entry = static_cast<std::uint16_t>(symbol << 5U | length);
        if (length <= short_bits) {
          std::fill(short_.begin() + (code >> long_bits), short_.begin() + (after >> long_bits), entry);
        } else {
          long_.emplace_back(after, entry);
        }
        code = after;
      }
    }
    long_.emplace_back(UINT32_MAX, no_symbol << 5U);
    return true;
  }

  unsigned take_symbol(BlockBits& bits) const {
    const std::uint32_t code = bits.peek(longest_code);
    unsigned entry = short_[code >> long_bits];
    if (entry == 0) [[unlikely]]
      entry = std::ranges::upper_bound(long_, code, {}, &LongCode::first)->second;
    bits.skip(entry & 31U);
    return entry >> 5U;
  }

 private:
  static constexpr unsigned short_bits = 11;
  static constexpr unsigned long_bits = longest_code - short_bits;
  // An entry is a symbol and the length of its code.
  using LongCode = std::pair<std::uint32_t, std::uint16_t>;  // the code after it, and its entry

  std::array<std::uint16_t, 1U << short_bits> short_{};
  std::vector<LongCode> long_;
};

struct BlockCoding {
  std::array<std::uint8_t, 256> letters{};  // those that occur
  unsigned letter_count = 0;
  std::vector<std::uint8_t> selectors;  // the code of each stretch of symbols
  std::vector<HuffmanCode> codes;
};

// Most moves are from near the front, where two words do it without a call.
std::uint8_t move_to_front(std::uint8_t* list, unsigned place) {
  const std::uint8_t value = list[place];
  if (place >= sizeof(WideProduct)) {
    std::memmove(list + 1, list, place);
    return list[0] = value;
  }
  WideProduct front = 0;
  std::memcpy(&front, list, sizeof front);
  const WideProduct moved = ~WideProduct{0} >> (8 * (sizeof front - 1 - place));
  front = (front & ~moved) | (front << 8U & moved) | value;
  std::memcpy(list, &front, sizeof front);
  return value;
}

std::optional<BlockCoding> read_coding(BlockBits& bits) {
  BlockCoding coding;
  const std::uint32_t used_sixteens = bits.take(16);
  for (unsigned letter = 0; letter < coding.letters.size(); ++letter) {
    if ((used_sixteens >> (15 - letter / 16) & 1U) != 0 && bits.take(1) != 0)
      coding.letters.at(coding.letter_count++) = static_cast<std::uint8_t>(letter);
  }
  coding.codes.resize(bits.take(3));
  coding.selectors.resize(bits.take(15));
  std::array<std::uint8_t, sizeof(WideProduct)> recent{};
  std::ranges::iota(recent, 0);
  for (std::uint8_t& selector : coding.selectors) {
    unsigned place = 0;
    while (place < coding.codes.size() && bits.take(1) != 0) ++place;
    if (place == coding.codes.size()) return std::nullopt;
    selector = move_to_front(recent.data(), place);
  }
  for (HuffmanCode& code : coding.codes) {
    if (coding.letter_count == 0 || !code.read(bits, coding.letter_count + 2)) return std::nullopt;
  }
  return coding;
}

// Most are short, and take one store.
void write_run(std::uint8_t* out, std::uint8_t letter, std::size_t length) {
  std::memset(out, letter, 16);
  if (length > 16) std::memset(out, letter, length);
}

using LetterCounts = std::array<std::uint32_t, 256>;

// Returns its length, or 0 for a fault. The symbols 0 and 1 are the digits 1 and 2 of a run of the front
// letter, the lowest first. Symbol n moves the letter at n - 1 to the front, and the last symbol ends the
// block.
std::size_t read_last_column(BlockBits bits, BlockCoding& coding, std::uint8_t* column, LetterCounts& counts) {
  std::uint8_t* const recent = coding.letters.data();
  const unsigned last_symbol = coding.letter_count + 1;
  std::size_t size = 0;
  std::size_t run = 0;  // of the front letter, and not yet written
  unsigned digit = 0;
  std::uint8_t front = recent[0];
  for (const std::uint8_t selector : coding.selectors) {
    if (bits.is_past_end()) return 0;
    const HuffmanCode& code = coding.codes[selector];
    for (std::size_t left = symbols_per_selector; left != 0; --left) {
      const unsigned symbol = code.take_symbol(bits);
      if (symbol < 2) {
        run += std::size_t{symbol + 1} << digit++;
        if (run > most_rows) return 0;
        continue;
      }
      if (size + run > most_rows) return 0;
      write_run(column + size, front, run);
      size += run;
      counts[front] += static_cast<std::uint32_t>(run);
      if (symbol >= last_symbol) return symbol == last_symbol && bits.is_at_end() ? size : 0;
      front = move_to_front(recent, symbol - 1);
      run = 1;
      digit = 0;
    }
  }
  return 0;
}

// The nth occurrence of a letter in the first column, which is sorted, is its nth in the last.
void link_rows(BlockTables& tables, std::size_t rows, LetterCounts places) {
  std::exclusive_scan(places.begin(), places.end(), places.begin(), std::uint32_t{0});
  for (std::uint32_t row = 0; row < rows; ++row) {
    const std::uint8_t letter = tables.text[row];
    tables.steps[places[letter]++] = row << 8U | letter;
  }
}

struct Stretch {
  const std::uint8_t* text = nullptr;
  std::size_t size = 0;
  std::uint32_t next_row = 0;
};

// The text from some of the evenly spaced starts, each up to the next start that it meets. It stops as soon as
// a lane has nothing to begin, so no lane has more than its share of the rows.
std::vector<Stretch> follow_stretches(BlockTables& tables, std::size_t rows) {
  std::vector<Stretch> stretches((rows + rows_between_starts - 1) / rows_between_starts);
  if (stretches.size() < lanes) return stretches;
  std::array<Stretch*, lanes> open{};
  std::array<std::uint32_t, lanes> at{};
  std::uint32_t begun = 0;
  const auto begin = [&](std::size_t lane, std::size_t time) {
    at[lane] = begun * rows_between_starts;
    open[lane] = &stretches[begun++];
    open[lane]->text = tables.stretches[lane].data() + time;
  };
  const auto close = [&](std::size_t lane, std::size_t time) {
    open[lane]->size = tables.stretches[lane].data() + time - open[lane]->text;
    open[lane]->next_row = at[lane];
  };
  for (std::size_t lane = 0; lane < lanes; ++lane) begin(lane, 0);
  std::size_t time = 0;
  for (bool is_busy = true; is_busy; ++time) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const std::uint32_t step = tables.steps[at[lane]];
      tables.stretches[lane][time] = static_cast<std::uint8_t>(step);
      at[lane] = step >> 8U;
      if ((step >> 8U) % rows_between_starts != 0) [[likely]]
        continue;
      close(lane, time + 1);
      is_busy = begun < stretches.size();
      if (is_busy) begin(lane, time + 1);
    }
  }
  for (std::size_t lane = 0; lane < lanes; ++lane) close(lane, time);
  return stretches;
}

void unsort(BlockTables& tables, std::size_t rows, std::uint32_t first_row) {
  const std::vector<Stretch> stretches = follow_stretches(tables, rows);
  std::uint32_t row = first_row;
  for (std::size_t size = 0; size < rows;) {
    if (const Stretch& known = stretches[row / rows_between_starts];
        row % rows_between_starts == 0 && known.size != 0) {
      std::memcpy(&tables.text[size], known.text, std::min(known.size, rows - size));
      size += known.size;
      row = known.next_row;
    } else {
      tables.text[size++] = static_cast<std::uint8_t>(tables.steps[row]);
      row = tables.steps[row] >> 8U;
    }
  }
}

// Where the next four equal letters begin, or `end`. They are rare, so many places are first tested at once.
const char* find_run(const char* from, const char* end) {
  constexpr std::ptrdiff_t at_once = 32;
  const auto is_run = [](const char* at) { return ((at[0] ^ at[1]) | (at[0] ^ at[2]) | (at[0] ^ at[3])) == 0; };
  for (; from < end; from += at_once) {
    std::uint8_t runs = 0;
    for (std::ptrdiff_t i = 0; i < at_once; ++i)
      runs = static_cast<std::uint8_t>(runs + (is_run(from + i) ? 1 : 0));
    if (runs == 0) continue;
    while (!is_run(from)) ++from;
    break;
  }
  return std::min(from, end);
}

// Four equal letters are followed by the number of further ones.
ByteBuffer with_whole_runs(const char* from, const char* end) {
  ByteBuffer text;
  text.room(end - from + (end - from) / 16);
  for (const char* run = nullptr; end - (run = find_run(from, end)) > 4; from = run + 5) {
    text.append({from, run + 4});
    const auto further = static_cast<std::uint8_t>(run[4]);
    std::memset(text.room(further).data(), *run, further);
    text.resize(text.size() + further);
  }
  text.append({from, end});
  return text;
}

}  // namespace

Bzip2BlockDecoder::Bzip2BlockDecoder() : tables_(sizeof(BlockTables)) {}

std::optional<ByteBuffer> Bzip2BlockDecoder::decode(const char* bytes, std::uint64_t begin, std::uint64_t end) {
  BlockTables& tables = *static_cast<BlockTables*>(tables_.data());
  BlockBits bits(bytes, begin, end);
  const std::uint32_t checksum = bits.take(32);
  const bool is_randomised = bits.take(1) != 0;
  const std::uint32_t first_row = bits.take(24);
  std::optional<BlockCoding> coding = is_randomised ? std::nullopt : read_coding(bits);
  LetterCounts counts{};
  const std::size_t rows = coding ? read_last_column(bits, *coding, tables.text.data(), counts) : 0;
  if (first_row >= rows) return std::nullopt;

  link_rows(tables, rows, counts);
  unsort(tables, rows, first_row);
  const auto* const shortened = reinterpret_cast<const char*>(tables.text.data());
  ByteBuffer text = with_whole_runs(shortened, shortened + rows);
  if (crc32_ieee(0, reinterpret_cast<const unsigned char*>(text.data()), text.size()) != checksum)
    return std::nullopt;
  return text;
}

}  // namespace lodgraph
