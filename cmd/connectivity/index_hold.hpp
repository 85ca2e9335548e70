// No command removes a connectivity index that another is using.
#pragma once

#include "runtime/file.hpp"

namespace lodgraph {

// Until the file is closed. Nothing is held where the folder of all indexes is missing or read-only.
File hold_index(const fs::path& index);

// Calls `before_waiting` if anyone holds it. The caller must not.
void remove_index(const fs::path& index, const std::function<void()>& before_waiting);
void remove_index_unless_held(const fs::path& index);

}  // namespace lodgraph
