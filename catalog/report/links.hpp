// Where a dataset's page is, as seen from the overview.
#pragma once

#include <string>
#include <string_view>

#include "catalog/report/html.hpp"
#include "catalog/report/report.hpp"
#include "runtime/url.hpp"

namespace lodgraph::report {

enum class Layout { one_file, site };

constexpr std::string_view page_file_name = "index.html";
constexpr std::string_view datasets_folder_name = "datasets";

inline std::string anchor_of(const Profile& profile) { return "dataset-" + profile.slug; }

inline std::string address_of(const Profile& profile, Layout layout) {
  if (layout == Layout::one_file) return '#' + anchor_of(profile);
  // Some servers read a + as a space.
  return fmt::format("{}/{}/{}", datasets_folder_name,
                     percent_encoded(profile.slug, [](char c) { return c == '+'; }), page_file_name);
}

inline Html link_to(const Profile& profile, Layout layout) {
  return html(R"(<a href="{}">{}</a>)", address_of(profile, layout), profile.name);
}

}  // namespace lodgraph::report
