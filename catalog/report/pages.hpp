// Whole HTML documents. Each has its style, script and plots inside, and forbids itself any request.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catalog/report/report.hpp"
#include "runtime/file.hpp"

namespace lodgraph::report {

constexpr std::string_view html_signature = "<!DOCTYPE html>\n<!-- A report of lodgraph -->\n";

// The overview and every dataset. It holds one dataset's markup in memory at a time.
void write_one_file(const Report& report, const File& out);

std::string site_index(const Report& report);
// `files` lie beside it, and get links.
std::string site_page(const Report& report, const Profile& profile, const std::vector<std::string_view>& files);

}  // namespace lodgraph::report
