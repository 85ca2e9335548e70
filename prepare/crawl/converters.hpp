// Chooses a converter by media type. A new format is one function and one row of the table in converters.cpp.
#pragma once

#include <string>
#include <string_view>

#include "prepare/crawl/conversion.hpp"
#include "prepare/crawl/web_document.hpp"

namespace lodgraph::web {

// All that can be converted, best first.
std::string accepted_media_types();
// False for what is certainly of no use, such as a video.
bool may_hold_data(std::string_view content_type);
// Of a file. Empty if its extension does not tell.
std::string_view media_type_of(std::string_view path);
// Whether a file with this name is in an RDF syntax, and how much we like that: 0 if it is not.
double quality_of_rdf_file(std::string_view path);

// Sets the alternates and the descriptions of the document to those links that may lead to RDF.
void keep_links(WebDocument& document, std::vector<WebLink> links);

// Sets the content and the links of the document, or throws an Error.
void convert_into(WebDocument& document, const Representation& source);

}  // namespace lodgraph::web
