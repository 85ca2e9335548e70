#pragma once

#include <span>

#include "prepare/rdf/block.hpp"

namespace lodgraph {

// Reads the RDF/XML document that the parts make together, by section 7 of RDF 1.1 XML Syntax, into the block's
// statements and ids. Lines count from the start of the first part.
std::optional<Fault> read_rdfxml(std::span<const std::string_view> parts, const DocumentSettings& settings,
                                 Block& block);

}  // namespace lodgraph
