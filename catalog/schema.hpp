#pragma once

#include "catalog/database.hpp"

namespace lodgraph {

// Creates the tables in an empty database, or brings an older one up to date. Refuses one that is somebody
// else's or that a newer lodgraph wrote.
void ensure_schema(Database& database, const fs::path& path);

}  // namespace lodgraph
