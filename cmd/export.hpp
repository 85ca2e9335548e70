#pragma once

#include "catalog/catalog.hpp"
#include "measures/export/void.hpp"

namespace lodgraph {

// The dataset's title, licence, homepage and the public addresses of its dumps.
VoidHeader void_header_of(const Dataset& dataset, const GraphRecord& graph, const ViewFilter& view = {});

}  // namespace lodgraph
