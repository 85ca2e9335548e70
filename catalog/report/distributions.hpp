#pragma once

#include <string_view>
#include <vector>

#include "catalog/report/report.hpp"
#include "runtime/svg_chart.hpp"

namespace lodgraph::report {

struct Distribution {
  std::string_view file_name;
  LogLogChart chart;
};

// Of degrees, PageRank and component sizes, as far as their tables are stored.
std::vector<Distribution> distributions_of(const Profile& profile);
std::vector<std::string_view> distribution_file_names();

}  // namespace lodgraph::report
