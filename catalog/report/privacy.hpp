// A report gets published, so it must not tell where files lie or how to log in to a server.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catalog/report/report.hpp"

namespace lodgraph::report {

// Stands for a value in a URL's query that may be a key.
constexpr std::string_view withheld = "…";

// Cuts absolute paths down to the file, and takes credentials out of URLs.
Profile publishable(Profile profile);

// For RDF terms, or text that holds some. A relative IRI inherits the credentials of the URL that its dump came
// from. All other IRIs are the dataset's own, and stay.
std::string without_inherited_credentials(std::string_view text, const std::vector<Origin>& origins);

}  // namespace lodgraph::report
