#include "catalog/folder_name.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "runtime/hash.hpp"
#include "runtime/text.hpp"

namespace lodgraph {
namespace {

constexpr std::size_t longest_folder_name = 128;

bool is_safe_first(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
bool is_safe_later(char c) { return is_safe_first(c) || c == '-' || c == '.'; }

}  // namespace

bool is_safe_folder_name(std::string_view name) {
  return !name.empty() && name.size() <= longest_folder_name && is_safe_first(name.front()) &&
         !name.ends_with('.') && std::ranges::all_of(name, is_safe_later);
}

std::string hashed_folder_name(std::string_view name) {
  std::string safe(name.substr(0, longest_folder_name / 2));
  std::ranges::replace_if(safe, std::not_fn(is_safe_later), '_');
  if (!safe.empty() && !is_safe_first(safe.front())) safe.front() = '_';
  return fmt::format("{}+{:012x}", safe, hash64(name) >> 16U);  // no safe name has a +
}

}  // namespace lodgraph
