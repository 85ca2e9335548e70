// The files that lodcc keeps in a dataset's folder. In them a term is its XXH64 in hexadecimal, and repeated
// triples stay.
#pragma once

#include "prepare/rdf/batch_source.hpp"
#include "runtime/file.hpp"
#include "runtime/reporter.hpp"

namespace lodgraph {

constexpr const char* lodcc_edgelist_name = "data.edgelist.csv";
constexpr const char* lodcc_graph_name = "data.graph.gt.gz";

// Stages that write the source's statements to `out` from its start, as "subject object predicate" lines.
std::vector<Stage> lodcc_edgelist_stages(const BatchSource& source, const File& out);

// Each writes the prepared graph to `out`, with the vertices numbered as lodcc had them.
void prepare_lodcc_edgelist(const fs::path& path, const File& out, Reporter& reporter);
void prepare_graph_tool_file(const fs::path& path, const File& out, Reporter& reporter);

inline Provenance lodcc_provenance(const fs::path& path, std::uint64_t statements) {
  Provenance provenance{{path.filename()}, {}, {}};
  provenance.options.keep_duplicates = provenance.options.shared_blank_nodes = true;
  provenance.counts.statements = statements;
  provenance.counts.files_read = 1;
  return provenance;
}

}  // namespace lodgraph
