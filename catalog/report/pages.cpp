#include "catalog/report/pages.hpp"

#include <algorithm>

#include "catalog/report/assets.hpp"
#include "catalog/report/html.hpp"
#include "catalog/report/links.hpp"
#include "catalog/report/overview.hpp"
#include "catalog/report/profile_page.hpp"
#include "runtime/text.hpp"

namespace lodgraph::report {
namespace {

// With more datasets, each is laid out only once a link to it is followed.
constexpr std::size_t most_unfolded = 20;

Html opening(std::string_view title, const Html& links) {
  return html(R"({}<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{}</title>
<style>{}</style>
<body>
<nav>{}</nav>
<main>
)",
              Html{std::string(html_signature)}, title, Html{std::string(style_sheet())}, links);
}

Html script_element() { return html("<script>{}</script>\n", Html{std::string(script())}); }

Html closing() {
  return html("</main>\n<footer>Made by lodgraph {}.</footer>\n</body>\n</html>\n", LODGRAPH_VERSION);
}

Html chapter_html(const Chapter& chapter) {
  return html("<section class=\"chapter\" id=\"{}\"><h2>{}</h2>\n{}</section>\n", chapter.id, chapter.title,
              chapter.body);
}

Html masthead(const Report& report) {
  double vertices = 0;
  double edges = 0;
  std::size_t measured = 0;
  std::size_t failed = 0;
  for (const Profile& profile : report.profiles) {
    vertices += profile.number("n").value_or(0);
    edges += profile.number("m").value_or(0);
    measured += profile.is_measured() ? 1 : 0;
    failed += profile.failures.empty() ? 0 : 1;
  }
  return html(
      "<header><h1>Graph measures of {}</h1><p>{} measured{}, with {} vertices and {} edges in "
      "all.{}</p></header>\n",
      counted(report.profiles.size(), "RDF dataset"), with_commas(measured),
      report.view.empty() ? "" : ' ' + report.view, figure(vertices), figure(edges),
      failed == 0 ? "" : fmt::format(" {} had a failure.", with_commas(failed)));
}

// Up to and with the script, which so runs before a long file has been read to its end.
Html overview_page(const Report& report, Layout layout) {
  std::vector<Chapter> chapters = overview_of(report, layout);
  chapters.push_back(definitions_of(report));
  Html links;
  Html body = masthead(report);
  for (const Chapter& chapter : chapters) {
    links += html(R"(<a href="#{}">{}</a>)", chapter.id, chapter.title);
    body += chapter_html(chapter);
  }
  return html("{}{}{}", opening("Graph measures of " + counted(report.profiles.size(), "RDF dataset"), links),
              body, script_element());
}

// A browser that runs scripts takes the inside of <noscript> for plain text, which costs it next to nothing.
// One that does not shows it.
Html article_of(const Report& report, const Profile& profile, bool is_folded) {
  const Html body = profile_html(report, profile);
  return html("<article id=\"{}\">{}</article>\n", anchor_of(profile),
              is_folded ? html("<noscript>{}</noscript>", body) : body);
}

Html lone_page(const Report& report, const Profile& profile, const Html& links, const Html& appendix) {
  return html("{}{}{}{}{}", opening(profile.name, links), article_of(report, profile, false), appendix,
              script_element(), closing());
}

}  // namespace

void write_one_file(const Report& report, const File& out) {
  if (report.profiles.size() == 1)
    return out.write(
        lone_page(report, report.profiles.front(), {}, chapter_html(definitions_of(report))).markup);
  out.write(overview_page(report, Layout::one_file).markup);
  for (const Profile& profile : report.profiles)
    out.write(article_of(report, profile, report.profiles.size() > most_unfolded).markup);
  out.write(closing().markup);
}

std::string site_index(const Report& report) {
  return overview_page(report, Layout::site).markup + closing().markup;
}

std::string site_page(const Report& report, const Profile& profile,
                      const std::vector<std::string_view>& files) {
  Html downloads;
  for (const std::string_view file : files) downloads += html(R"(<li><a href="{0}">{0}</a>)", file);
  return lone_page(
             report, profile,
             html(
                 R"(<a href="../../{0}">All datasets</a><a href="#files">Files</a><a href="../../{0}#definitions">Definitions</a>)",
                 page_file_name),
             chapter_html({"files", "Files", html(R"(<ul class="names">{}</ul>)", downloads)}))
      .markup;
}

}  // namespace lodgraph::report
