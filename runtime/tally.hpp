#pragma once

#include <tsl/robin_map.h>

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/file.hpp"
#include "runtime/hash.hpp"
#include "runtime/parallel.hpp"

namespace lodgraph {

struct KeyHash {
  std::size_t operator()(std::string_view text) const { return hash64(text); }
  std::size_t operator()(std::uint64_t number) const { return mixed(number); }
  template <class Key>
    requires std::has_unique_object_representations_v<Key>
  std::size_t operator()(const Key& key) const {
    return hash64(bytes_of(std::span(&key, 1)));
  }
};

template <class Key, class Mapped>
using HashMap = tsl::robin_map<Key, Mapped, KeyHash>;

// A sum for each key, which all threads may add to.
template <class Key, class Sum = std::uint64_t>
class Tally {
 public:
  using Totals = std::vector<std::pair<Key, Sum>>;

  HashMap<Key, Sum>& of_this_thread() { return maps_.local(); }

  // In no particular order.
  Totals totals() {
    std::vector<const HashMap<Key, Sum>*> maps;
    std::size_t entries = 0;
    maps_.for_each([&](const auto& map) {
      maps.push_back(&map);
      entries += map.size();
    });
    // Each task merges the keys of one part of the hashes.
    std::vector<Totals> parts(std::min<std::size_t>(thread_count(), 1 + entries / default_grain));
    parallel_tasks(parts.size(), [&](std::size_t part) {
      HashMap<Key, Sum> merged(entries / parts.size());
      for (const auto* map : maps) {
        for (const auto& [key, sum] : *map) {
          if ((KeyHash()(key) >> 40U) % parts.size() == part) merged[key] += sum;
        }
      }
      parts[part].assign(merged.begin(), merged.end());
    });
    Totals all;
    for (const Totals& part : parts) all.append_range(part);
    return all;
  }

 private:
  PerThread<HashMap<Key, Sum>> maps_;
};

// The `limit` entries with the largest second, those first; on a tie, the lower first.
template <class Key, class Count>
std::vector<std::pair<Key, Count>> largest_first(std::vector<std::pair<Key, Count>> entries,
                                                 std::size_t limit = SIZE_MAX) {
  const auto comes_first = [](const auto& a, const auto& b) {
    return a.second != b.second ? a.second > b.second : a.first < b.first;
  };
  if (limit < entries.size()) {
    std::nth_element(entries.begin(), entries.begin() + limit, entries.end(), comes_first);
    entries.resize(limit);
  }
  parallel_sort(std::span(entries), comes_first);
  return entries;
}

}  // namespace lodgraph
