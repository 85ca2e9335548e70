// Files as the command line names them, where - is standard input.
#pragma once

#include <string>

#include "graph/vocabulary.hpp"
#include "prepare/rdf/reader.hpp"

namespace lodgraph {

// The source's own name without the known extensions: data.gov.uk.nt.gz is data.gov.uk.
std::string dataset_name_of(const std::string& source);

std::string label_of(const std::string& path);
std::string read_text(const std::string& path);
// `options` with this one source, and named after it.
ReadRequest request_for(const std::string& path, ReadRequest options = {});

struct NamedFile {
  std::string name;  // a term; may be empty
  std::string path;
};
// Of [IRI=]FILE. The file must exist.
NamedFile split_named_file(const std::string& typed, std::string_view flag, const Prefixes& prefixes);

}  // namespace lodgraph
