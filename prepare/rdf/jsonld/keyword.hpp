#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "runtime/text.hpp"

namespace lodgraph::jsonld {

// `absent` stands for a word that is no keyword, and `other` for one that means something only in a context.
enum class Keyword : std::uint8_t {
  id,
  type,
  value,
  language,
  context,
  graph,
  list,
  set,
  index,
  reverse,
  included,
  nest,
  direction,
  none,
  json,
  other,
  absent
};

inline Keyword keyword_called(std::string_view word) {
  static constexpr std::array<std::string_view, static_cast<std::size_t>(Keyword::other)> names{
      "@id",    "@type",    "@value",    "@language", "@context",   "@graph", "@list", "@set",
      "@index", "@reverse", "@included", "@nest",     "@direction", "@none",  "@json"};
  if (!word.starts_with('@')) return Keyword::absent;
  if (const auto* name = std::ranges::find(names, word); name != names.end())
    return static_cast<Keyword>(name - names.begin());
  return is_one_of(word, {"@base", "@container", "@import", "@prefix", "@propagate", "@protected", "@version",
                          "@vocab"})
             ? Keyword::other
             : Keyword::absent;
}

// Such words are kept for later versions of JSON-LD, and ignored.
inline bool looks_like_keyword(std::string_view word) {
  return word.size() > 1 && word.front() == '@' && std::ranges::all_of(word.substr(1), is_letter);
}

class KeywordSet {
 public:
  constexpr KeywordSet() = default;
  constexpr KeywordSet(std::initializer_list<Keyword> keywords) {
    for (const Keyword keyword : keywords) add(keyword);
  }

  constexpr void add(Keyword keyword) { bits_ |= 1U << static_cast<unsigned>(keyword); }
  [[nodiscard]] constexpr bool has(Keyword keyword) const { return has_any({keyword}); }
  [[nodiscard]] constexpr bool has_any(KeywordSet others) const { return (bits_ & others.bits_) != 0; }
  [[nodiscard]] constexpr bool is_within(KeywordSet others) const { return (bits_ & ~others.bits_) == 0; }
  bool operator==(const KeywordSet&) const = default;

 private:
  std::uint32_t bits_ = 0;
};

}  // namespace lodgraph::jsonld
