#pragma once

#include <string_view>

#include "catalog/report/html.hpp"
#include "catalog/report/report.hpp"

namespace lodgraph::report {

// With well-known prefixes, and without the brackets of an IRI.
Html term_html(const Report& report, std::string_view term);

// The top vertices, classes, predicates and so on, as far as their tables are stored.
Html top_lists(const Report& report, const Profile& profile);

}  // namespace lodgraph::report
