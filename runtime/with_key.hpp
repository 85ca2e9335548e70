#pragma once

#include <algorithm>
#include <functional>
#include <span>

namespace lodgraph {

// std::ranges::equal_range, whose own result Clang 14 cannot compile.
template <class T, class KeyOf = std::identity>
std::span<T> with_key(std::span<T> sorted, const auto& key, KeyOf key_of = {}) {
  return {std::ranges::lower_bound(sorted, key, {}, key_of), std::ranges::upper_bound(sorted, key, {}, key_of)};
}

}  // namespace lodgraph
