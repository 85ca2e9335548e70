#pragma once

#include "cmd/connectivity/index.hpp"

namespace lodgraph {

// The last arguments, which are the datasets, and the options of the index.
void add_dataset_arguments(CLI::App& command, IndexOptions& options);
void add_kind_option(CLI::App& command, connectivity::Kind& kind);

Command add_lattice_command(CLI::App& connectivity);
Command add_discover_command(CLI::App& connectivity);
Command add_lookup_command(CLI::App& connectivity);
Command add_groups_command(CLI::App& connectivity);
Command add_index_export_command(CLI::App& connectivity);

}  // namespace lodgraph
