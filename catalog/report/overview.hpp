#pragma once

#include <string_view>
#include <vector>

#include "catalog/report/html.hpp"
#include "catalog/report/links.hpp"
#include "catalog/report/report.hpp"

namespace lodgraph::report {

struct Chapter {
  std::string_view id;
  std::string_view title;
  Html body;
};

// What can be said across the datasets. A chapter with nothing to say is left out.
std::vector<Chapter> overview_of(const Report& report, Layout layout);

// Of the measures that any dataset has.
Chapter definitions_of(const Report& report);

}  // namespace lodgraph::report
