#include "catalog/report/profile_page.hpp"

#include <array>

#include "catalog/report/comparison.hpp"
#include "catalog/report/distributions.hpp"
#include "catalog/report/top_lists.hpp"
#include "runtime/text.hpp"

namespace lodgraph::report {
namespace {

// The registry defines a measure. This says what it tells of a dataset.
struct Headline {
  std::string_view measure;
  std::string_view label;
  std::string_view meaning;      // {} is the value of the companion
  std::string_view companion{};  // a measure without which this one would mislead
};

constexpr auto headlines = std::to_array<Headline>({
    {"n", "Vertices", "Distinct subjects and objects"},
    {"m", "Edges", "Triples, from subject to object"},
    {"predicates", "Predicates", "Distinct labels on the edges"},
    {"distinct_classes", "Classes", "Distinct objects of rdf:type"},
    {"mean_degree", "Mean degree", "Edges at a vertex, on average"},
    {"max_degree", "Highest degree", "Edges at the largest hub"},
    {"gini_coefficient", "Gini coefficient", "Inequality of degrees, from 0 to 1"},
    {"powerlaw_exponent_degree", "Power-law exponent", "The lower, the more hubs"},
    {"reciprocity", "Reciprocity", "Share of edges with an edge back"},
    {"weak_components", "Weak components", "Parts with no edge between them"},
    {"largest_weak_component", "Largest component", "Vertices in the largest such part"},
    {"pseudo_diameter", "Pseudo-diameter", "Farthest found among {} vertices",
     "pseudo_diameter_component_size"},
    {"undirected_diameter", "Diameter", "Longest distance, undirected"},
    {"mean_distance", "Mean distance", "Steps between two vertices, ± {}", "mean_distance_error"},
    {"global_clustering", "Clustering", "Share of two-step paths that close"},
    {"max_core", "Deepest core", "Largest k with a k-core"},
});

Html headline_tiles(const Profile& profile) {
  Html tiles;
  for (const Headline& headline : headlines) {
    if (!profile.values.contains(headline.measure)) continue;
    tiles += html("<div><dt>{}<dd><b>{}</b>{}</div>", headline.label, figure(profile.number(headline.measure)),
                  fmt::format(fmt::runtime(headline.meaning), figure(profile.number(headline.companion))));
  }
  return tiles.empty() ? tiles : html("<dl class=\"tiles\">{}</dl>\n", tiles);
}

Html warnings_of(const Profile& profile) {
  Html warnings;
  const auto warn = [&](const std::string& title, const std::string& text) {
    warnings += html("<p class=\"warning\"><b>{}.</b> {}</p>\n", title, text);
  };
  for (const Failure& failure : profile.failures)
    warn(fmt::format("Its {} step did not finish ({})", failure.step, failure.cause), failure.message);
  if (profile.reading && !profile.reading->is_complete)
    warn("Incomplete", "An unknown part of the dump could not be read.");
  if (profile.reading && profile.reading->is_fragment)
    warn("Probably a fragment",
         fmt::format("Its record declares {}.", counted(profile.about.triples, "triple")));
  if (!profile.is_measured() && profile.failures.empty()) warn("Not measured", "No results are stored for it.");
  return warnings;
}

Html distribution_charts(const Profile& profile) {
  Html charts;
  for (const Distribution& distribution : distributions_of(profile)) charts += Html{to_svg(distribution.chart)};
  if (charts.empty()) return charts;
  return html(
      R"(<figure><div class="charts">{}</div><figcaption>How many have exactly each value, and how many at least )"
      "that; zero is off the scale. A line is the power law that fits the tail best, with its exponent α and "
      "the degree from which it is fitted.</figcaption></figure>\n",
      charts);
}

Html fact(std::string_view label, const Html& value) {
  return value.empty() ? value : html("<dt>{}<dd>{}", label, value);
}

Html origins_of(const Profile& profile) {
  Html places;
  for (const Origin& origin : profile.origins) {
    places += html("<p>{}", link_or_text(origin.place == "-" ? "standard input" : origin.place));
    if (!origin.sha256.empty())
      places += html("<br><small>{}, fetched {}, SHA-256 {}</small>", human_bytes(origin.size), origin.time,
                     origin.sha256);
  }
  const Description& about = profile.about;
  Html facts = html("{}{}{}", fact("Sources", places.empty() ? html("none listed") : places),
                    fact("Licence", link_or_text(about.licence.empty() ? "not stated" : about.licence)),
                    fact("Homepage", link_or_text(about.homepage)));
  if (about.triples != 0) facts += fact("Declared", html("{}", counted(about.triples, "triple")));
  if (profile.reading) {
    facts += fact("Options", html("{}", profile.reading->flags));
    facts += fact("Graph checksum", html("{}", profile.reading->checksum));
  }
  return html(R"(<dl class="facts">{}{}</dl>)", facts, fact("Engine", html("{}", profile.engine)));
}

Html reading_of(const Reading& reading) {
  const auto count = [](std::string_view label, std::uint64_t number, std::string_view meaning) {
    return fact(label, html(R"({} <span class="note">{}</span>)", with_commas(number), meaning));
  };
  return html(R"(<dl class="facts">{}{}{}{}{}</dl>)",
              count("Accepted", reading.statements, "statements, from " + counted(reading.files_read, "file")),
              count("Duplicates", reading.duplicates, "repeats among them"),
              count("Rejected", reading.rejected, "bad lines left out"),
              count("Repaired", reading.repaired, "statements mended"),
              count("Skipped", reading.files_skipped, "files without RDF, or twins of another"));
}

Html rejections_of(const Reading& reading) {
  Html lines;
  for (const std::string& line : reading.first_rejections) lines += html("<li>{}", excerpt(line, 400));
  if (lines.empty()) return lines;
  return html(R"(<h4>Rejected lines: {} of {}</h4><ul class="rejections">{}</ul>)",
              reading.first_rejections.size(), with_commas(reading.rejected), lines);
}

Html provenance_of(const Profile& profile) {
  return html("<div class=\"pair\">{}{}</div>{}\n", subsection("Sources and licence", origins_of(profile)),
              subsection("What was read", profile.reading ? reading_of(*profile.reading) : Html()),
              profile.reading ? rejections_of(*profile.reading) : Html());
}

Html all_values(const Report& report, const Profile& profile) {
  Html items;
  for (const Definition& measure : report.measures) {
    const auto value = profile.values.find(measure.name);
    if (value == profile.values.end()) continue;
    const auto* const term = std::get_if<std::string>(&value->second);
    items +=
        html("<li>{} <b>{}</b>", measure.name,
             term != nullptr ? term_html(report, *term) : html("{}", figure(profile.number(measure.name))));
  }
  if (items.empty()) return items;
  return html("<details><summary>All {}</summary><ul class=\"values\">{}</ul></details>\n",
              counted(profile.values.size(), "measure"), items);
}

}  // namespace

Html profile_html(const Report& report, const Profile& profile) {
  std::string subtitle;
  for (const std::string& item :
       {profile.about.title, profile.about.domain.empty() ? "" : domain_label(profile.about.domain),
        report.view}) {
    if (!item.empty()) subtitle += (subtitle.empty() ? "" : " · ") + item;
  }
  Html page = html("<header><h2>{}</h2><p>{}</p></header>\n", profile.name, subtitle);
  page += warnings_of(profile);
  page += headline_tiles(profile);
  page += subsection("Distributions", distribution_charts(profile));
  page += subsection("What it is made of", top_lists(report, profile));
  if (report.baseline)
    page += subsection("Against the baseline", dataset_against_baseline(report, *report.baseline, profile));
  page += provenance_of(profile);
  return page += all_values(report, profile);
}

}  // namespace lodgraph::report
