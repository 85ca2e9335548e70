#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "catalog/report/report.hpp"
#include "runtime/file.hpp"

namespace lodgraph::report {

struct VoidSource {
  std::string_view signature;
  std::function<std::string(const Profile&)> describe;  // empty if the dataset has no description
};

// index.html, and in datasets/SLUG/ each dataset's page, VoID, JSON and plots. If somebody else's file is in
// the way, nothing is written. What an earlier site had beyond this one is removed, lest it be published too.
void write_site(const Report& report, const fs::path& folder, const VoidSource& void_source);

}  // namespace lodgraph::report
