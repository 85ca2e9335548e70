#pragma once

#include <vector>

#include "runtime/parallel.hpp"

namespace lodgraph::query {

// Asks for each key once, since finding a term's text costs many times what comparing it does. Different values
// must have different keys.
template <class T>
void sort_by_key(std::vector<T>& values, auto key_of) {
  std::vector<std::pair<decltype(key_of(values.front())), T>> keyed(values.size());
  parallel_ranges(values.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t place = begin; place < end; ++place) keyed[place] = {key_of(values[place]), values[place]};
  });
  parallel_sort(std::span(keyed), [](const auto& a, const auto& b) { return a.first < b.first; });
  std::ranges::transform(keyed, values.begin(), [](const auto& entry) { return entry.second; });
}

}  // namespace lodgraph::query
