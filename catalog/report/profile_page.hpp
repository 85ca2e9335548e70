#pragma once

#include "catalog/report/html.hpp"
#include "catalog/report/report.hpp"

namespace lodgraph::report {

// All that is known of one dataset, from its heading on.
Html profile_html(const Report& report, const Profile& profile);

}  // namespace lodgraph::report
