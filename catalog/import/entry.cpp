#include <algorithm>
#include <charconv>
#include <map>

#include "catalog/import/import.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

void trim(std::string& text) { text = std::string(trimmed(text)); }

void fill_gaps(Description& known, const Description& more) {
  for (const auto field :
       {&Description::title, &Description::domain, &Description::licence, &Description::homepage}) {
    if ((known.*field).empty()) known.*field = trimmed(more.*field);
  }
  known.domain = normal_domain(known.domain);
  if (known.triples == 0) known.triples = more.triples;
}

// Groups of three digits after the first, with one kind of mark between them.
bool has_thousands_marks(std::string_view text) {
  const std::size_t first = text.find_first_not_of("0123456789");
  if (first == 0 || first > 3 || (text.size() - first) % 4 != 0 || !",. '_"sv.contains(text.substr(first, 1)))
    return false;
  for (std::size_t i = first; i < text.size(); ++i) {
    if ((i - first) % 4 == 0 ? text[i] != text[first] : !is_digit(text[i])) return false;
  }
  return true;
}

}  // namespace

std::string without_thousands_marks(std::string_view text) {
  std::string digits(trimmed(text));
  for (const std::string_view space : {"\u00A0", "\u202F"}) {
    while (digits.contains(space)) digits.replace(digits.find(space), space.size(), " ");
  }
  if (has_thousands_marks(digits)) std::erase_if(digits, [](char c) { return !is_digit(c); });
  return digits;
}

std::uint64_t parse_count(std::string_view text) {
  const std::string digits = without_thousands_marks(text);
  double count = 0;
  const char* const end = digits.data() + digits.size();
  const bool is_count = std::from_chars(digits.data(), end, count).ptr == end && count >= 0 && count < 0x1p62;
  return is_count ? static_cast<std::uint64_t>(count) : 0;
}

std::string parse_checksum(std::string_view text) {
  std::string digits = to_lower(trimmed(text.substr(text.rfind(':') + 1)));
  const bool has_known_length =
      digits.size() == 32 || digits.size() == 40 || digits.size() == 64 || digits.size() == 128;
  return has_known_length && digits.find_first_not_of("0123456789abcdef") == std::string::npos ? digits : "";
}

std::string normal_domain(std::string_view text) {
  std::string domain = to_lower(trimmed(text));
  std::ranges::replace_if(domain, [](char c) { return c == ' ' || c == '-'; }, '_');
  return domain;
}

Imported tidied(std::string kind, std::vector<Entry> entries) {
  Imported imported{std::move(kind), {}};
  std::map<std::string, std::size_t> places;
  for (Entry& entry : entries) {
    trim(entry.name);
    if (entry.name.empty()) {
      ++imported.nameless;
      continue;
    }
    const auto [place, is_new] = places.emplace(entry.name, places.size());
    Entry& merged =
        is_new ? imported.entries.emplace_back(Entry{entry.name, {}, {}}) : imported.entries[place->second];
    fill_gaps(merged.description, entry.description);
    for (Resource& resource : entry.resources) {
      for (std::string* text : {&resource.url, &resource.title, &resource.media_type}) trim(*text);
      if (!resource.url.empty()) merged.resources.push_back(std::move(resource));
    }
  }
  return imported;
}

}  // namespace lodgraph
