#include "catalog/report/site.hpp"

#include <map>
#include <set>
#include <vector>

#include "catalog/report/distributions.hpp"
#include "catalog/report/json_data.hpp"
#include "catalog/report/links.hpp"
#include "catalog/report/pages.hpp"
#include "runtime/pending_file.hpp"
#include "runtime/svg_chart.hpp"

namespace lodgraph::report {
namespace {

constexpr std::string_view void_file_name = "void.ttl";
constexpr std::string_view json_file_name = "measures.json";

// Every file that a dataset's folder may have, with its signature.
using Signatures = std::map<std::string_view, std::string_view>;

void write_dataset(const Report& report, const Profile& profile, const fs::path& folder,
                   const VoidSource& void_source, std::set<fs::path>& written) {
  create_folder(folder);
  std::vector<std::string_view> names;
  const auto add = [&](std::string_view name, const std::string& content) {
    publish_small_file(folder / name, content);
    written.insert(folder / name);
    names.push_back(name);
  };
  if (const std::string description = void_source.describe(profile); !description.empty())
    add(void_file_name, description);
  add(json_file_name, profile_json(report, profile));
  for (Distribution& distribution : distributions_of(profile)) {
    std::string& title = distribution.chart.title;
    title = fmt::format("{}{}{}: {}", profile.name, report.view.empty() ? "" : " ", report.view, title);
    add(distribution.file_name, to_svg(distribution.chart));
  }
  add(page_file_name, site_page(report, profile, names));
}

void remove_leftovers(const fs::path& datasets, const Signatures& signatures,
                      const std::set<fs::path>& written) {
  for (const fs::path& folder : std::vector<fs::path>(fs::directory_iterator(datasets), {})) {
    if (fs::is_symlink(folder) || !starts_with_signature(folder / page_file_name, html_signature)) continue;
    for (const auto& [name, signature] : signatures) {
      if (!written.contains(folder / name) && starts_with_signature(folder / name, signature))
        fs::remove(folder / name);
    }
    if (fs::is_empty(folder)) fs::remove(folder);
  }
}

}  // namespace

void write_site(const Report& report, const fs::path& folder, const VoidSource& void_source) {
  Signatures signatures{{page_file_name, html_signature},
                        {void_file_name, void_source.signature},
                        {json_file_name, json_signature}};
  for (const std::string_view name : distribution_file_names()) signatures[name] = svg_signature;
  const fs::path datasets = folder / datasets_folder_name;
  require_replaceable(folder / page_file_name, html_signature);
  for (const Profile& profile : report.profiles) {
    for (const auto& [name, signature] : signatures)
      require_replaceable(datasets / profile.slug / name, signature);
  }

  create_folder(datasets);
  std::set<fs::path> written;
  for (const Profile& profile : report.profiles)
    write_dataset(report, profile, datasets / profile.slug, void_source, written);
  publish_small_file(folder / page_file_name, site_index(report));
  remove_leftovers(datasets, signatures, written);
}

}  // namespace lodgraph::report
