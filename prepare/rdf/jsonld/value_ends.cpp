#include "prepare/rdf/jsonld/value_ends.hpp"

namespace lodgraph::jsonld {
namespace {

constexpr ByteSet json_quote("\"");
constexpr ByteSet bracket_or_backslash("{}[]\\");
constexpr std::uint64_t all_bits = ~std::uint64_t{0};

// Each bit says whether an odd number of bits is set up to it.
std::uint64_t running_parity(std::uint64_t bits) {
  for (unsigned shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
}

std::size_t end_of_string(std::string_view text, std::size_t from) {
  for (std::size_t at = from + 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == '"') return at + 1;
  }
  return ValueEnds::unfinished;
}

// How deep a place lies, as the marked bytes before it are passed.
struct BracketDepth {
  std::size_t depth = 1;
  std::size_t escaped = ValueEnds::unfinished;  // the position after the last backslash that counted
  std::uint64_t in_string = 0;                  // a bit for each byte of the current word

  void pass(std::string_view text, std::size_t at) {
    if (text[at] != '\\') {
      if ((in_string >> at % 64 & 1U) == 0) depth += text[at] == '{' || text[at] == '[' ? 1 : -1;
    } else if (at != escaped) {
      escaped = at + 1;
      if (text.substr(escaped).starts_with('"')) in_string ^= all_bits << at % 64;
    }
  }
};

}  // namespace

void ValueEnds::start(std::string_view text) {
  text_ = text;
  ByteMarks::mark_both(text, quotes_, json_quote, others_, bracket_or_backslash);
}

std::size_t ValueEnds::of_value(std::size_t from) const {
  if (from >= text_.size()) return unfinished;
  if (text_[from] == '{' || text_[from] == '[') return of_enclosing(from + 1);
  return text_[from] == '"' ? end_of_string(text_, from) : text_.find_first_of(",]} \t\r\n", from + 1);
}

std::size_t ValueEnds::of_enclosing(std::size_t from) const {
  BracketDepth state;
  std::uint64_t wanted = all_bits << from % 64;
  for (std::size_t word = from / 64;; ++word, wanted = all_bits) {
    state.in_string = running_parity(quotes_.word(word) & wanted) ^ (0 - (state.in_string >> 63U));
    for (std::uint64_t marks = others_.word(word) & wanted; marks != 0; marks &= marks - 1) {
      const std::size_t at = 64 * word + std::countr_zero(marks);
      if (at == text_.size()) return unfinished;
      state.pass(text_, at);
      if (state.depth == 0) return at + 1;
    }
  }
}

}  // namespace lodgraph::jsonld
