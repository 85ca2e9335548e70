#pragma once

#include <string>
#include <string_view>

namespace lodgraph {

// Whether a dataset's name can be its folder's as it is, on any file system and in any shell.
bool is_safe_folder_name(std::string_view name);

// A safe name that no other dataset has, even where case is ignored: what is safe of `name`, and its hash.
std::string hashed_folder_name(std::string_view name);

}  // namespace lodgraph
