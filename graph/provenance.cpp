#include "graph/provenance.hpp"

#include <nlohmann/json.hpp>

#include "runtime/json_fields.hpp"

namespace lodgraph {

LODGRAPH_JSON_FIELDS(PrepareOptions, keep_duplicates, shared_blank_nodes, allow_partial, strict, base, include,
                     exclude)
LODGRAPH_JSON_FIELDS(ReadCounts, statements, duplicates, rejected, repaired, files_read, files_skipped,
                     complete)
LODGRAPH_JSON_FIELDS(Provenance, sources, options, counts)

std::string to_json_text(const PrepareOptions& options) { return to_text(options); }
std::string to_json_text(const Provenance& provenance) { return to_text(provenance); }

Provenance parse_provenance(std::string_view json_text) { return nlohmann::json::parse(json_text); }

}  // namespace lodgraph
