// The report's numbers for programs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catalog/report/correlation.hpp"
#include "catalog/report/html.hpp"
#include "catalog/report/links.hpp"
#include "catalog/report/report.hpp"

namespace lodgraph::report {

// The element from which the page's script takes its values.
Html script_data(const Report& report, const std::vector<Series>& series, const Correlations& correlations,
                 Layout layout);

constexpr std::string_view json_signature = R"({"generator":"lodgraph )";

// Flat like any result, and then its sources, failures and tables.
std::string profile_json(const Report& report, const Profile& profile);

}  // namespace lodgraph::report
