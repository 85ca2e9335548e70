#include "catalog/report/overlap.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "runtime/text.hpp"

namespace lodgraph::report {
namespace {

// More would not be legible.
constexpr std::size_t most_in_cloud = 120;
constexpr std::size_t most_arcs = 500;
constexpr std::size_t most_in_matrix = 40;
constexpr std::size_t longest_label = 24;
constexpr double name_room = 190;

// Some datasets, and the pairs among them, whose `first` and `second` are places in that list.
struct Excerpt {
  std::vector<const Profile*> profiles;
  std::vector<SharedEntities> pairs;  // the smallest first
  std::size_t connected = 0;          // of all datasets
};

// Those that share the most, by domain and name.
Excerpt best_connected(const Report& report, std::size_t limit) {
  std::map<std::size_t, std::uint64_t> most;  // that each shares with one other
  for (const SharedEntities& pair : *report.overlap) {
    for (const std::size_t profile : {pair.first, pair.second})
      most[profile] = std::max(most[profile], pair.count);
  }
  // Pair by pair, so that each comes with a partner.
  std::vector<SharedEntities> strongest;
  std::ranges::copy_if(*report.overlap, std::back_inserter(strongest), [&](const SharedEntities& pair) {
    return pair.count == std::min(most[pair.first], most[pair.second]);
  });
  std::ranges::stable_sort(strongest, std::greater(), &SharedEntities::count);
  std::vector<std::size_t> chosen;
  for (const SharedEntities& pair : strongest) {
    for (const std::size_t profile : {pair.first, pair.second}) {
      if (chosen.size() < limit && !std::ranges::contains(chosen, profile)) chosen.push_back(profile);
    }
  }
  std::ranges::sort(chosen, {}, [&](std::size_t profile) {
    return std::tie(report.profiles[profile].about.domain, report.profiles[profile].name);
  });

  Excerpt excerpt{{}, {}, most.size()};
  std::map<std::size_t, std::size_t> places;
  for (const std::size_t profile : chosen) {
    places[profile] = excerpt.profiles.size();
    excerpt.profiles.push_back(&report.profiles[profile]);
  }
  for (const SharedEntities& pair : *report.overlap) {
    if (places.contains(pair.first) && places.contains(pair.second))
      excerpt.pairs.push_back({places[pair.first], places[pair.second], pair.count});
  }
  std::ranges::stable_sort(excerpt.pairs, {}, &SharedEntities::count);
  return excerpt;
}

// From 0 to 1, on a logarithmic scale.
double strength_of(std::uint64_t count, std::uint64_t largest) {
  return std::log(2 * count) / std::log(2 * largest);
}

std::string label_of(const Profile& profile) {
  const std::string_view name = profile.name;
  return name.size() <= longest_label
             ? profile.name
             : std::string(name.substr(0, utf8_prefix_length(name.substr(0, longest_label - 1)))) + "…";
}

Html tooltip_of(const Excerpt& excerpt, const SharedEntities& pair) {
  return html("<title>{} and {}: {}</title>", excerpt.profiles[pair.first]->name,
              excerpt.profiles[pair.second]->name, with_commas(pair.count));
}

std::string which_are_shown(const Excerpt& excerpt) {
  return excerpt.profiles.size() == excerpt.connected
             ? fmt::format("The {} datasets that share an entity", excerpt.connected)
             : fmt::format("The {} that share the most, of {} datasets that share any", excerpt.profiles.size(),
                           with_commas(excerpt.connected));
}

class Cloud {
 public:
  explicit Cloud(const Excerpt& excerpt)
      : excerpt_(excerpt), radius_(std::max(150.0, 2.3 * static_cast<double>(excerpt.profiles.size()))) {}

  [[nodiscard]] Html svg(Layout layout) const {
    Html body;
    for (const SharedEntities& pair :
         std::span(excerpt_.pairs).last(std::min(most_arcs, excerpt_.pairs.size())))
      body += arc(pair);
    std::size_t domain = 0;
    for (std::size_t place = 0; place < excerpt_.profiles.size(); ++place) {
      domain +=
          place != 0 && excerpt_.profiles[place]->about.domain != excerpt_.profiles[place - 1]->about.domain
              ? 1
              : 0;
      body += node(place, domain, layout);
    }
    return html(
        R"(<svg id="cloud" viewBox="-{0:.0f} -{0:.0f} {1:.0f} {1:.0f}" width="{1:.0f}" font-size="12" role="img" aria-label="The datasets, joined by the entities that they share">{2}</svg>)",
        radius_ + name_room, 2 * (radius_ + name_room), body);
  }

 private:
  // In turns, clockwise from the top.
  [[nodiscard]] double angle_of(std::size_t place) const {
    return (static_cast<double>(place) + 0.5) / static_cast<double>(excerpt_.profiles.size());
  }
  [[nodiscard]] std::string point(std::size_t place, double share_of_radius) const {
    const double angle = 2 * std::numbers::pi * angle_of(place);
    return fmt::format("{:.1f} {:.1f}", share_of_radius * radius_ * std::sin(angle),
                       -share_of_radius * radius_ * std::cos(angle));
  }

  // Between neighbours it stays near the rim.
  [[nodiscard]] Html arc(const SharedEntities& pair) const {
    const double bend =
        0.2 +
        0.6 *
            std::pow(std::abs(std::cos(std::numbers::pi * (angle_of(pair.first) - angle_of(pair.second)))), 4);
    const double strength = strength_of(pair.count, excerpt_.pairs.back().count);
    const double crowding = std::min(1.0, 12 / std::sqrt(std::min(most_arcs, excerpt_.pairs.size())));
    return html(R"(<path d="M{}C{} {} {}" stroke-width="{:.1f}" stroke-opacity="{:.2f}">{}</path>)",
                point(pair.first, 1), point(pair.first, bend), point(pair.second, bend), point(pair.second, 1),
                0.6 + 6 * std::pow(strength * crowding, 3), crowding * (0.15 + 0.6 * strength * strength),
                tooltip_of(excerpt_, pair));
  }

  [[nodiscard]] Html node(std::size_t place, std::size_t domain, Layout layout) const {
    const Profile& profile = *excerpt_.profiles[place];
    const double side = angle_of(place) < 0.5 ? 1 : -1;
    return html(
        R"-(<a href="{}" transform="rotate({:.1f})"><circle class="{}" cx="{:.0f}" r="{:.1f}"/><text x="{:.0f}" y="4" text-anchor="{}">{}</text><title>{}: {}, {} entities</title></a>)-",
        address_of(profile, layout), 360 * angle_of(place) - side * 90, domain % 2 == 0 ? "even" : "odd",
        side * radius_, 1.5 + 0.8 * std::log10(1 + profile.entities), side * (radius_ + 14),
        side > 0 ? "start" : "end", label_of(profile), profile.name, domain_label(profile.about.domain),
        with_commas(profile.entities));
  }

  const Excerpt& excerpt_;
  double radius_;
};

// Where the cells are few, they are wide enough for their numbers.
Html overlap_matrix(const Excerpt& excerpt) {
  const std::size_t count = excerpt.profiles.size();
  const bool has_numbers = count <= 16;
  const std::size_t width = has_numbers ? 54 : 20;
  const std::size_t height = has_numbers ? 28 : 20;
  Html body;
  for (std::size_t place = 0; place < count; ++place) {
    body += html(
        R"-(<text x="-6" y="{0}" text-anchor="end">{2}</text><text transform="translate({1} -6) rotate(-{3})">{2}</text>)-",
        place * height + height / 2 + 4, place * width + width / 2 + 4, label_of(*excerpt.profiles[place]),
        has_numbers ? 55 : 90);
  }
  for (const SharedEntities& pair : excerpt.pairs) {
    for (const auto& [row, column] : {std::pair(pair.first, pair.second), std::pair(pair.second, pair.first)}) {
      body += html(
          R"(<rect x="{}" y="{}" width="{}" height="{}" fill-opacity="{:.2f}">{}</rect>)", column * width,
          row * height, width - 1, height - 1,
          0.06 + (has_numbers ? 0.5 : 0.94) * std::pow(strength_of(pair.count, excerpt.pairs.back().count), 2),
          tooltip_of(excerpt, pair));
      if (has_numbers) {
        body +=
            html(R"(<text class="count" x="{}" y="{}">{}</text>)", column * width + width / 2,
                 row * height + height / 2 + 4,
                 pair.count < 100'000 ? with_commas(pair.count) : human_count(static_cast<double>(pair.count)));
      }
    }
  }
  const auto extent = [](std::size_t size) { return static_cast<double>(size) + name_room; };
  return html(
      R"(<svg id="overlap-matrix" viewBox="-{0:.0f} -{0:.0f} {1:.0f} {2:.0f}" width="{1:.0f}" font-size="12" role="img" aria-label="The entities that each two datasets share">{3}<path d="M0 0h{4}v{5}h-{4}zl{4} {5}"/></svg>)",
      name_room, extent(count * width + 80), extent(count * height + 2), body, count * width, count * height);
}

}  // namespace

Html overlap_body(const Report& report, Layout layout) {
  if (!report.overlap) return {};
  if (report.overlap->empty()) return html("<p>No two of the datasets have an entity in common.</p>");
  const Excerpt in_cloud = best_connected(report, most_in_cloud);
  const Excerpt in_matrix = best_connected(report, most_in_matrix);
  return html(
      "<p>An entity is an IRI that is neither a class nor a property. Those that owl:sameAs joins count as "
      "one.</p>"
      "<figure>{}<figcaption>{}, by domain. A dot grows with a dataset’s entities, and an arc with those that "
      "two share{}.</figcaption></figure>{}",
      Cloud(in_cloud).svg(layout), which_are_shown(in_cloud),
      in_cloud.pairs.size() > most_arcs ? fmt::format("; only the {} strongest are drawn", most_arcs) : "",
      subsection(
          "Overlap",
          html("<figure>{}<figcaption>{}. The shade is logarithmic, up to {} entities.</figcaption></figure>",
               overlap_matrix(in_matrix), which_are_shown(in_matrix),
               with_commas(in_matrix.pairs.back().count))));
}

}  // namespace lodgraph::report
